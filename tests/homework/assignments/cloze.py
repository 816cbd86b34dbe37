"""A reader of Moodle XML that marks answers by Moodle's rules. It shares no code with the export.

A gap is {weight:TYPE:alternative~alternative}, and an alternative is [= or %percent%]answer[#feedback]. A ~, # or }
ends an answer unless \\, & or &amp; stands before it, and a ~ or } ends feedback unless \\ does. Both are then decoded
once and lose the \\ before } and #. A number earns what the first alternative within its tolerance gives.
"""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from xml.etree import ElementTree

OPENING = re.compile(r"\{(\d*):([A-Z_]+):")
NUMBER = r"-?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
EPSILON = 1e-14


@dataclass
class Alternative:
    fraction: float
    answer: str
    feedback: str


@dataclass
class Gap:
    weight: int
    kind: str
    alternatives: list

    def mark(self, response):
        """The fraction and the feedback, for a number or the place of an option."""
        if self.kind == "MULTICHOICE":
            return self.alternatives[response].fraction, ""
        for one in self.alternatives:
            centre, tolerance = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", one.answer).groups())
            if abs(response - centre) <= tolerance + EPSILON * max(tolerance, abs(centre), EPSILON):
                return one.fraction, shown(one.feedback)
        return 0, ""


@dataclass
class Cloze:
    category: list
    name: str
    text: str  # with {#1} and so on for the gaps
    gaps: list


def read(content):
    questions, category = [], None
    for element in ElementTree.fromstring(content).iterfind("question"):
        if element.get("type") == "category":
            parts = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            category = [part.replace("//", "/").strip() for part in parts]
            continue
        assert element.get("type") == "cloze"
        text, gaps = element.findtext("questiontext/text"), []
        while opening := OPENING.search(text):
            alternatives, end = _alternatives(text, opening.end())
            gaps.append(Gap(int(opening[1] or 1), opening[2], alternatives))
            assert any(one.fraction == 1 for one in alternatives)
            assert opening[2] == "NUMERICAL" or len(alternatives) > 1
            text = f"{text[: opening.start()]}{{#{len(gaps)}}}{text[end:]}"
        questions.append(Cloze(category, element.findtext("name/text"), text, gaps))
    return questions


def _alternatives(text, at):
    found = []
    while True:
        grade = re.compile(r"=|%(-?\d+)%|").match(text, at)
        answer, at = _until(text, grade.end(), "~#}", ("\\", "&", "&amp;"), least=1)
        feedback, at = _until(text, at + 1, "~}", ("\\",)) if text[at] == "#" else ("", at)
        found.append(Alternative(1 if grade[0] == "=" else int(grade[1] or 0) / 100, answer, feedback))
        at += 1
        if text[at - 1] == "}":
            return found, at


def _until(text, start, ends, guards, least=0):
    end = start + least
    while text[end] not in ends or text.endswith(guards, 0, end):
        end += 1
    return html.unescape(text[start:end]).replace("\\}", "}").replace("\\#", "#"), end


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def shown(source):
    """As it reads on the page, where a word joiner is not seen."""
    return Page(source).text.replace("\u2060", "")
