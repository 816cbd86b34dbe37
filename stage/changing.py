"""A visit as Python has it: set up from a run, and changed by a link's keys."""

from collections.abc import Mapping
from typing import Any

from byhand.homework.calls import check
from byhand.homework.keys import keys_given
from byhand.lab import Try
from byhand.lab.run import Run
from byhand.lab.saved import Experiment
from byhand.pages import key_of

from . import labs, opening
from .fits import Fits
from .messages import Message
from .messages.lab import OpenView
from .state import State, without


def state_for(run: Run, step: int | None, language: str, table_name: str, notice: str) -> State:
    state = State(language=language, in_cell=True, fits=Fits(run.memory))
    lab = run.setup.lab
    state = opening.with_saved_page(state, Experiment(run.setup, step, run.upload, table_name))
    state = state.with_lab(lab, before=None, preset=Try("", notice) if notice else None)
    return labs.at_lead(state, labs.run_of(state, lab)) if step is None else state


class Change(Message, frozen=True):
    """It changes what it names, and None is a control's default. No browser can send it."""

    settings: Mapping[str, Any]

    def apply(self, state: State) -> State:
        """Raises ValueError, which names the cause."""
        lab = labs.open_lab(state)
        assert lab
        keys = keys_given(lab, self.settings)
        if "mode" in keys.values:
            state = OpenView(key_of(lab), keys.values["mode"]).apply(state)
        run = labs.run_of(state, lab)
        if keys.of_data:
            if run.wish is None:
                raise ValueError(f"{next(iter(keys.of_data))} has no effect where the lab takes no table.")
            slot = labs.slot_of(lab, run.view, run.wish)
            state = state.with_lab(lab, own={**state.of(lab).own, slot: keys.applied_to(run.wish)})
        cleared = [name for name, value in self.settings.items() if value is None]
        state = state.with_lab(lab, entries=without(state.of(lab).entries, *cleared), preset=None)
        state = labs.with_values(state, lab, self._texts(state, without(keys.values, "mode")), typed=True)
        run = labs.run_of(state, lab)
        check(run, keys.values | keys.of_data)
        setup, step = run.settled_at(run.scene.nearest(keys.step))  # and a lab that refuses raises here
        if keys.step is None:
            return state
        swept = {name: value for name, value in setup.values.items() if value != run.setup.values.get(name)}
        state = labs.with_values(state, lab, self._texts(state, swept))
        return labs.with_step(state, labs.run_of(state, lab), step)

    @staticmethod
    def _texts(state: State, values: Mapping[str, Any]) -> dict[str, str]:
        lab = labs.open_lab(state)
        assert lab
        return {name: lab.control(name).format(value) for name, value in values.items()}
