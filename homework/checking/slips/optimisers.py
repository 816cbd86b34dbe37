from .slip import Slip

SLIPS: tuple[Slip, ...] = ()
