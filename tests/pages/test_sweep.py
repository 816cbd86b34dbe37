"""A seeded sample of `python -m tests.sweep`."""

import random

import pytest

from byhand.pages import TOPICS
from tests import sweep
from tests.refusals import expected


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_awkward_input_gives_a_sound_scene_or_the_expected_refusal(topic):
    for lab in topic.labs.values():
        cases = list(sweep.cases(lab))
        for case, run in random.Random(lab.id).sample(cases, min(12, len(cases))):
            print(case)
            assert sweep.check(run) == expected().get(case)
