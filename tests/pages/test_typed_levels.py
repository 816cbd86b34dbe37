"""A typed word finds its level, however it is spelled."""

import pandas as pd
import pytest

from byhand.data import read_table
from byhand.engine import InputError
from byhand.i18n import speaking
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.lab.typed import level_meant
from byhand.pages.bayes_knn.bayes import LAB
from byhand.pages.clustering import em
from byhand.pages.clustering.em import symbols
from tests.support import build, opening

# Quinlan's weather table, model-recalled.
WEATHER = """outlook,temperature,humidity,windy,play
sunny,hot,high,false,no sunny,hot,high,true,no overcast,hot,high,false,yes rainy,mild,high,false,yes
rainy,cool,normal,false,yes rainy,cool,normal,true,no overcast,cool,normal,true,yes sunny,mild,high,false,no
sunny,cool,normal,false,yes rainy,mild,normal,false,yes sunny,mild,normal,true,yes overcast,mild,high,true,yes
overcast,hot,normal,false,yes rainy,mild,high,true,no""".replace(" ", "\n")


@pytest.mark.parametrize(
    "query",
    ["sunny, cool, high, true", "Sunny, Cool, High, True", "ＳＵＮＮＹ，'cool'，“High”，yes", "sunny,cool,high,1"],
)
def test_a_typed_row_is_classified_as_the_table_spells_it(query):
    run = Run(Setup(LAB, {"query": query, "alpha": 0.0}, DataChoice("upload")), read_table(WEATHER.encode()))
    assert "the prediction is no, with probability 0.795" in opening(run).caption


def test_a_textbooks_levels_answer_in_either_language():
    data = DataChoice("watermelon", columns=("colour", "root"))
    english = build(LAB, data)
    typed = ", ".join(levels[0] for levels in english.problem.levels)
    expected = [line.result for line in opening(build(LAB, data, query=typed)).worked]
    with speaking("zh"):
        run = build(LAB, data, query=typed)
        assert [line.result for line in opening(run).worked] == expected and not run.scene.notes


def test_levels_that_differ_only_in_case_are_kept_apart():
    levels = ("AABB", "AaBb", "other")
    assert (level_meant("AaBb", levels), level_meant("unseen", levels)) == (1, None)
    with pytest.raises(InputError, match="could be any of"):
        level_meant("aabb", levels)


def test_a_typed_sequence_uses_the_tables_symbols():
    view = next(view for view in em.LAB.views if view.needs is symbols.NEEDS)
    problem = build(em.LAB, pd.DataFrame({"sky": ["rain", "sun"] * 4}), mode=view.id).problem
    found = symbols.read(problem, em.LAB.settings({"sequence": "Sun sun RAIN"}), 2)
    assert (found.names, found.codes.tolist()) == (("rain", "sun"), [1, 1, 0])
