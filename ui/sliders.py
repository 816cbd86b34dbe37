"""Sliders do not rerun the page, which takes Streamlit longer than most fits do. The stage reports their moves."""

from dataclasses import dataclass

from lab import Lab, LogScale, Number


@dataclass(eq=False)
class Slider:
    """One that is on the visitor's page."""

    lab: Lab
    control: Number
    drawn: float
    settled: bool = False  # whether the widget's own value can tell us nothing new

    def value_at(self, position: str) -> float:
        """The position of a log slider is the number of its stop."""
        if isinstance(self.control, LogScale):
            return {str(i): stop for i, stop in enumerate(self.control.ladder(self.drawn))}[position]
        return self.control.exact(float(position))

    @property
    def changes_the_controls(self) -> bool:
        return any(self.control.name in other.when for other in self.lab.controls)
