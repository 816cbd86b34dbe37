import re
from string import Formatter

import pytest

from byhand.i18n import update

AREAS = ["app", *update.TOPICS]


@pytest.fixture(scope="module")
def marked():
    return update.marked_strings()


def without_math(text):
    return re.sub(r"\$+[^$]*\$+", "", text)


def placeholders(text):
    return sorted({(name, spec) for _, name, spec, _ in Formatter().parse(without_math(text)) if name is not None})


@pytest.mark.parametrize("area", AREAS)
def test_every_string_has_chinese_with_the_same_placeholders(area, marked):
    chinese = update.translations(area)
    assert chinese.keys() == set(marked[area]), "run python -m byhand.i18n.update, then fill in the catalogue"
    for english, translation in chinese.items():
        assert placeholders(translation) == placeholders(english), english
        assert translation.count("$") % 2 == english.count("$") % 2, english
