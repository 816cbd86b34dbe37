"""A large kd-tree is built a level at a time."""

import pytest

from byhand.lab import DataChoice
from byhand.pages import find
from tests.support import build, check_frame


@pytest.mark.parametrize("median", ["upper", "lower"])
def test_each_level_is_a_step_though_its_leftmost_place_is_empty(median):
    run = build(find("bayes-knn/knn")[1], DataChoice("moons", n=150), mode="kdtree", median=median)
    captions = [check_frame(run.scene, step).caption for step in run.scene.playlist[:8]]
    assert [caption.partition(":")[0] for caption in captions] == [f"Level {level}" for level in range(1, 9)]
