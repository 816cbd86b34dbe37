"""What a lab is made of. Nothing here needs a browser."""

from .choice import DataChoice
from .controls import (
    SCALE,
    Choice,
    Control,
    Count,
    FromData,
    Grid,
    LogScale,
    Matrix,
    Number,
    Point,
    Position,
    Settings,
    Switch,
    Text,
    probe_control,
)
from .declaration import Lab, Try, View
from .edits import Edit
from .needs import Needs
from .problem import Problem
from .scene import Action, Frame, Panel, Pick, Scene, Sheet, Sweep
from .worked import Worked

__all__ = [
    "SCALE",
    "Action",
    "Choice",
    "Control",
    "Count",
    "DataChoice",
    "Edit",
    "Frame",
    "FromData",
    "Grid",
    "Lab",
    "LogScale",
    "Matrix",
    "Needs",
    "Number",
    "Panel",
    "Pick",
    "Point",
    "Position",
    "Problem",
    "Scene",
    "Settings",
    "Sheet",
    "Sweep",
    "Switch",
    "Text",
    "Try",
    "View",
    "Worked",
    "probe_control",
]
