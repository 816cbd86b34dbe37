"""What a lab is made of. Nothing here needs a browser."""

from .choice import DataChoice
from .controls import (
    SCALE,
    SPREAD,
    Case,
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
from .method import Givens, Method
from .needs import Needs
from .panels import Panel, Sheet
from .problem import Problem
from .scene import Action, Frame, Pick, Scene, Sweep
from .worked import Worked

__all__ = [
    "SCALE",
    "SPREAD",
    "Action",
    "Case",
    "Choice",
    "Control",
    "Count",
    "DataChoice",
    "Edit",
    "Frame",
    "FromData",
    "Givens",
    "Grid",
    "Lab",
    "LogScale",
    "Matrix",
    "Method",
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
