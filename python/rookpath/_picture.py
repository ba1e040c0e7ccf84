"""Pictures for notebooks, files and terminals."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from . import _core
from ._arrays import Checked, Places

# The start, the goal, the stops and the options of a search.
Question: TypeAlias = tuple[Checked | None, Checked | None, Places | None, Mapping[str, object]]
# Some routes, perhaps a layout, and perhaps a search that found no route.
Shown: TypeAlias = tuple[Sequence[_core.Route], _core.Layout | None, Question | None]


class Picture:
    """A grid with routes or wires, from `Grid.draw`. A notebook shows it, and `str` gives text.

    Pictures are for people: their looks may change in any release.
    """

    __slots__ = ("_grid", "_shown", "_title")
    _grid: _core.Grid
    _shown: Shown
    _title: str

    def __init__(self) -> None:
        raise TypeError("a Picture comes from `Grid.draw`")

    @classmethod
    def _of(cls, grid: _core.Grid, shown: Shown, title: str) -> "Picture":
        self = object.__new__(cls)
        self._grid, self._shown, self._title = grid, shown, title
        return self

    def svg(self) -> str:
        """The text of an SVG file."""
        return _core.svg(self._grid, self._shown, self._title)

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return _core.png(self._grid, self._shown, self._title)

    def __str__(self) -> str:
        return _core.text(self._grid, self._shown, self._title).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Picture shape={self._grid.shape()} routes={len(self._shown[0])}>"

    def _repr_svg_(self) -> str:
        return self.svg()
