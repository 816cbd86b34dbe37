"""Equations take half of pandoc's time, and a class's solutions repeat most. So each is set once, and then copied."""

import re
from collections.abc import Sequence

from . import pandoc
from .brackets import self_contained

_SET = re.compile(r"<!--equation (\d+)-->\s*<w:p><w:pPr>.*?</w:pPr>(.*?)</w:p>\s*", re.DOTALL)
_MENTION = re.compile(r"<!--copy (\d+)-->")


class Recurring:
    """The equations of one Word file."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._unset: pandoc.Nodes = []

    def mention(self, latex: str) -> pandoc.Node:
        """It stands in the equation's place until `copied`."""
        if latex not in self._numbers:
            self._numbers[latex] = number = len(self._numbers)
            self._unset += [
                pandoc.node("RawBlock", ["openxml", f"<!--equation {number}-->"]),
                pandoc.paragraph([pandoc.math(self_contained(latex), display=True)]),
            ]
        return pandoc.node("RawInline", ["openxml", f"<!--copy {self._numbers[latex]}-->"])

    def appendix(self) -> pandoc.Nodes:
        """The equations that are new since the last, to go at a portion's end."""
        blocks, self._unset = self._unset, []
        return blocks


def copied(bodies: Sequence[str]) -> list[str]:
    """The portions' bodies without their appendices, and with each equation where it is mentioned."""
    equations = {number: xml for body in bodies for number, xml in _SET.findall(body)}
    return [_MENTION.sub(lambda found: equations[found[1]], _SET.sub("", body)) for body in bodies]
