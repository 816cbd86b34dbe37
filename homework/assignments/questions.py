"""What a source can ask, which is found by working a few of its variants."""

from collections import Counter
from functools import lru_cache
from random import Random

from byhand.engine.errors import InputError
from byhand.i18n import N_, _, language
from byhand.lab import Pick
from byhand.lab.run import USER_ERRORS

from . import stepwise
from .kinds import Blank, Kind
from .model import Ask, Generated, Source
from .recipes import Dice
from .sources import Unsuited, draw_of, is_varied, recipe_of, title_of
from .working import Working

_TRIALS = 5
_MOST_DRAWS = 25
_ENOUGH_SHARE = 0.4  # of the trials, that must have a kind
_MOST_USUAL = 4  # where no recipe says which


def kinds_of(source: Source) -> list[Kind]:
    """With their titles in the language being spoken. Raises one of USER_ERRORS for a source that cannot be worked."""
    return [kind for kind, _count in _survey(source)]


def usual_asks(source: Source) -> tuple[Ask, ...]:
    """The few that a textbook would ask, with a mark for each blank."""
    return tuple(Ask(kind.id, count) for kind, count in _survey(source) if kind.is_usual)


def kind_for(source: Source, ask: Ask) -> Kind:
    recipe = recipe_of(source)
    kind = next((kind for kind in recipe.kinds if kind.id == ask.kind), None) if recipe else None
    kind = kind or stepwise.kind_called(ask.kind)
    if kind is None:
        raise InputError(N_("This exercise has no question called “{name}”."), name=ask.kind[:40])
    return kind


def _survey(source: Source) -> list[tuple[Kind, int]]:
    if isinstance(source, Generated):  # a teacher's own table is never kept beyond their visit
        return _remembered(source.method, tuple(sorted(source.conventions.items())), source.size, language.get())
    return _surveyed(source)


@lru_cache(maxsize=128)
def _remembered(
    method: str, conventions: tuple[tuple[str, object], ...], size: int | None, _language: str
) -> list[tuple[Kind, int]]:
    return _surveyed(Generated(method, dict(conventions), size))


def _surveyed(source: Source) -> list[tuple[Kind, int]]:
    """Each kind with its usual count of blanks."""
    trials, recipe = _trials(source), recipe_of(source)
    found = _common(recipe.kinds, trials) if recipe else {}
    if found:
        usual = [kind for kind in found if kind.is_usual] or [*found][:_MOST_USUAL]
        titles = {kind: _(kind.title) for kind in found}
    else:
        every = {kind.id: kind for trial in reversed(trials) for kind in stepwise.kinds_in(trial)}
        found = _common(tuple(sorted(every.values(), key=lambda kind: int(kind.id.partition("/")[0]))), trials)
        usual, titles = _discreet(found), {kind: kind.title for kind in found}
    if not found:
        raise InputError(N_("Nothing here can be worked out on paper, so there is nothing to ask."))
    counts = {kind: Counter(len(one) for one in blanks if one).most_common(1)[0][0] for kind, blanks in found.items()}
    return [(Kind(kind.id, titles[kind], kind.find, kind in usual), counts[kind]) for kind in found]


def _trials(source: Source) -> list[Working]:
    draw, dice, title = draw_of(source, ties=False), Dice(Random(0)), title_of(source)
    wanted = _TRIALS if is_varied(source) else 1
    trials, errors = [], []
    for _draw in range(_MOST_DRAWS if wanted > 1 else 1):
        try:
            trial = Working(draw(dice), title)
            trial.solution  # noqa: B018 - it refuses what does not fit
            trials.append(trial)
        except Unsuited:
            raise
        except USER_ERRORS as error:
            errors.append(error)
        if len(trials) == wanted:
            break
    if not trials:
        raise errors[0]
    return trials


def _common(kinds: tuple[Kind, ...], trials: list[Working]) -> dict[Kind, list[list[Blank]]]:
    """With the blanks in each trial. Where the last step is also the first, two kinds are one, and the usual stays."""
    found: dict[Kind, list[list[Blank]]] = {}
    for kind in sorted(kinds, key=lambda kind: not kind.is_usual):
        blanks = [kind.find(trial) for trial in trials]
        is_new = all(_questions(blanks) != _questions(other) for other in found.values())
        is_zero = len(trials) > 1 and _answers(blanks) == {0}
        if is_new and not is_zero and sum(map(bool, blanks)) >= _ENOUGH_SHARE * len(trials):
            found[kind] = blanks
    return {kind: found[kind] for kind in kinds if kind in found}


def _questions(blanks: list[list[Blank]]) -> list[list[object]]:
    """Two kinds that have the same numbers in several trials ask the same thing."""
    if len(blanks) == 1:
        return [[blank.question for blank in blanks[0]]]
    return [[one if isinstance(one, Pick) else round(one.answer, 9) for _label, one in trial] for trial in blanks]


def _answers(blanks: list[list[Blank]]) -> set[float | str]:
    questions = (blank.question for one in blanks for blank in one)
    return {one.options[min(one.right)] if isinstance(one, Pick) else round(one.answer, 9) for one in questions}


def _discreet(found: dict[Kind, list[list[Blank]]]) -> list[Kind]:
    """The first few that give no other away. Those whose answers vary come first, and then those of the quiz."""
    taken: list[Kind] = []
    for kind in sorted(found, key=lambda kind: (len(_answers(found[kind])) == 1, not kind.is_usual)):
        sheets = zip(*(found[one] for one in (*taken, kind)), strict=True)
        if not any(stepwise.gives_away([blank for one in sheet for blank in one]) for sheet in sheets):
            taken.append(kind)
        if len(taken) == _MOST_USUAL:
            break
    return taken
