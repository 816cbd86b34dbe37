"""A seeded sample of `python -m tests.sweep`."""

import random

import pytest

from byhand.pages import TOPICS
from tests import sweep


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_awkward_input_gives_a_sound_scene_or_a_cause(topic):
    for lab in topic.labs.values():
        cases = list(sweep.cases(lab))
        for description, run in random.Random(lab.id).sample(cases, min(12, len(cases))):
            print(lab.id, description)
            assert sweep.check(run) != ""
