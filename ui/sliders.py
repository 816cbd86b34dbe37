"""Sliders do not rerun the page, which takes Streamlit longer than most fits do. The stage reports their moves."""

from dataclasses import dataclass

from byhand.lab import Lab, LogScale, Number


@dataclass(frozen=True, eq=False)
class Slider:
    """One that is on the visitor's page."""

    lab: Lab
    control: Number
    drawn: float

    @property
    def position(self) -> float:
        """As drawn. The position of a log slider is the number of its stop."""
        return self.control.ladder(self.drawn).index(self.drawn) if isinstance(self.control, LogScale) else self.drawn

    def value_at(self, position: str) -> float:
        if isinstance(self.control, LogScale):
            return {str(i): stop for i, stop in enumerate(self.control.ladder(self.drawn))}[position]
        return self.control.exact(float(position))

    @property
    def changes_the_controls(self) -> bool:
        return any(self.control.name in other.when for other in self.lab.controls)
