"""A class's solutions repeat most of their tables' cells. So pandoc sets each once, and we copy it."""

import re
from collections.abc import Sequence

import orjson

from . import pandoc

_SET = "<!--paragraph "
_MENTION = re.compile(r"<w:p><!--copy (\d+)--></w:p>(?:<w:p />)?")  # pandoc sees no paragraph, and adds one
_EMPTY = "<w:p />"  # for one that pandoc drops


class Recurring:
    """The paragraphs of one Word file that are set once."""

    def __init__(self) -> None:
        self._mentions: dict[bytes, pandoc.Node] = {}
        self._unset: pandoc.Nodes = []

    def mention(self, paragraph: pandoc.Node) -> pandoc.Node:
        """It stands in the paragraph's place until `copied`."""
        if (key := orjson.dumps(paragraph)) not in self._mentions:
            number = len(self._mentions)
            self._mentions[key] = _raw(f"<w:p><!--copy {number}--></w:p>")
            self._unset += pandoc.sealed([_raw(f"{_SET}{number}-->"), paragraph])
        return self._mentions[key]

    def appendix(self) -> pandoc.Nodes:
        """The paragraphs that are new since the last, to go at a portion's end."""
        blocks, self._unset = self._unset, []
        return blocks


def copied(bodies: Sequence[str]) -> list[str]:
    """The portions' bodies without their appendices, and with each paragraph where it is mentioned."""
    paragraphs, finished = {}, []
    for body in bodies:
        text, *appendix = body.split(_SET)
        for entry in appendix:
            number, _end, xml = entry.partition("-->")
            paragraphs[number] = xml.strip() or _EMPTY
        finished.append(_MENTION.sub(lambda found: paragraphs[found[1]], text))
    return finished


def _raw(xml: str) -> pandoc.Node:
    return pandoc.node("RawBlock", ["openxml", xml])
