"""The refusals that the sweeps expect. Any other is a failure, and so is one that no longer comes.

`fixtures/refusals.json` has, for each reason and each view, the cases that are refused. After a deliberate change, run
that lab's sweep with `--record`, and read the file's diff.
"""

import json
import traceback
from functools import cache
from pathlib import Path
from typing import NamedTuple

from byhand.pages import TOPICS

FILE = Path(__file__).with_name("fixtures") / "refusals.json"


class Case(NamedTuple):
    view: str
    description: str

    def __str__(self):
        return f"{self.view}, {self.description}"


@cache
def expected():
    """The template of each refusal, by its case."""
    return {
        Case(view, description): reason
        for reason, views in json.loads(FILE.read_text("utf-8")).items()
        for view, descriptions in views.items()
        for description in descriptions.split(" | ")
    }


def _record(found):
    expected.cache_clear()  # another sweep may have written meanwhile
    reasons = {}
    for case, reason in sorted((expected() | found).items()):
        if reason:
            reasons.setdefault(reason, {}).setdefault(case.view, []).append(case.description)
    joined = {reason: {view: " | ".join(all) for view, all in reasons[reason].items()} for reason in sorted(reasons)}
    FILE.write_text(json.dumps(joined, ensure_ascii=False, indent=1) + "\n", "utf-8")


class Tally:
    """One run of a sweep. `names` are its command's: topics, labs and `--record`."""

    def __init__(self, names):
        self.records, self.found, self.failures = "--record" in names, {}, 0
        self.wanted = set(names) - {"--record"}

    @property
    def labs(self):
        every = ((topic, lab) for topic in TOPICS for lab in topic.labs.values())
        return [(topic, lab) for topic, lab in every if not self.wanted or {topic.path, lab.id} & self.wanted]

    def note(self, case, refusal_of):
        try:
            self.found[case] = refusal_of()
            if not self.records:
                assert self.found[case] == expected().get(case), f"{self.found[case]!r}, not {expected().get(case)!r}"
        except Exception as error:
            self.failures += 1
            self.found.setdefault(case, None)
            ours = [
                place for place in traceback.extract_tb(error.__traceback__) if "site-packages" not in place.filename
            ]
            print(f"FAILED {case}: {error!r:.300} at {ours[-1].filename}:{ours[-1].lineno}", flush=True)

    def finish(self):
        if self.records:
            _record(self.found)
        refused = sum(map(bool, self.found.values()))
        print(f"{len(self.found) - self.failures} of {len(self.found)} cases sound, of which {refused} are refusals")
        return self.failures
