"""When a node stays a leaf."""

from ..records import Record


class Limits(Record):
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_child_weight: float = 0.0
    min_gain: float = 0.0  # a fall in the criterion's loss, so not divided by the node's weight
    one_level: bool = False  # a split on text sends one level left, and every other value right
