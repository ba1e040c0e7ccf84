"""Exact routes on grids when turning matters.

Positions are ``(row, column)``, as NumPy indexes them, and lengths are in cells.

>>> grid = Grid.from_walls([[0, 1, 0], [0, 0, 0], [0, 1, 0]])
>>> grid.route((0, 2), (2, 0)).commands
'F1 R F2 L F1'
"""

from . import _core
from . import dask as dask  # Not in `__all__`, where it would hide Dask itself.
from ._errors import (
    Error,
    KeywordError,
    LimitError,
    MapError,
    MapWarning,
    OptionError,
    PickleError,
    PositionError,
)
from ._flow import Flow
from ._grid import Grid
from ._layout import Layout
from ._picture import Picture
from ._results import Route, Routes

__all__ = [
    "Error",
    "Flow",
    "Grid",
    "KeywordError",
    "Layout",
    "LimitError",
    "MapError",
    "MapWarning",
    "OptionError",
    "PickleError",
    "Picture",
    "PositionError",
    "Route",
    "Routes",
]
__version__ = _core.VERSION

# Tracebacks, `help` and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
