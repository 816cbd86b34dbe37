"""How well and how quickly the search answers `queries.txt`: `python -m benchmarks.search`."""

import statistics
import time
from pathlib import Path

from byhand.guide import links
from byhand.guide.entries import Entry
from byhand.guide.questions import every_question
from byhand.homework.methods import offers
from byhand.pages import every_lab


def labs_of(entry: Entry) -> set[str]:
    """Where it leads: at once, by a question's "See it", or as the lab that works an exercise."""
    name = entry.link.rpartition("=")[2]
    if entry.kind.id == "question":
        return {links.view_at(sight.link)[0].id for sight in every_question()[name].see}
    if entry.kind.id == "method":
        return {offers()[name].lab.id}
    return {links.view_at(entry.link)[0].id} if "lab=" in entry.link else set()


def main() -> None:
    every_lab()
    began = time.process_time()
    from byhand.guide.search import search

    search("")
    print(f"The first search, which builds the index: {time.process_time() - began:.2f} s")
    lines = Path(__file__).with_name("queries.txt").read_text("utf-8").splitlines()[1:]
    ranks, seconds = [], []
    for query, _, wanted in (line.partition(" | ") for line in lines):
        began = time.process_time()
        found = search(query)
        seconds.append(time.process_time() - began)
        ranks.append(next((at for at, entry in enumerate(found, 1) if labs_of(entry) & set(wanted.split())), 999))
        if ranks[-1] > 1:
            print(f"{query}: {ranks[-1]}, after {[entry.title for entry in found[:1]]}")
    print(*(f"In the first {n}: {sum(rank <= n for rank in ranks)} of {len(ranks)}." for n in (1, 3, 10)))
    print(f"A query: median {1000 * statistics.median(seconds):.1f} ms, longest {1000 * max(seconds):.1f} ms")


if __name__ == "__main__":
    main()
