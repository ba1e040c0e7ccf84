"""Pictures for notebooks, files and terminals."""

from collections.abc import Sequence

from . import _core


class Picture:
    """A grid and routes on it, from `Grid.draw`. A notebook shows it, and `str` gives text.

    Pictures are for people: their looks may change in any release.
    """

    __slots__ = ("_grid", "_routes", "_title")
    _grid: _core.Grid
    _routes: Sequence[_core.Route]
    _title: str

    def __init__(self) -> None:
        raise TypeError("a Picture comes from `Grid.draw`")

    @classmethod
    def _of(cls, grid: _core.Grid, routes: Sequence[_core.Route], title: str) -> "Picture":
        self = object.__new__(cls)
        self._grid, self._routes, self._title = grid, routes, title
        return self

    def svg(self) -> str:
        """The text of an SVG file."""
        return _core.svg(self._grid, self._routes, self._title)

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return _core.png(self._grid, self._routes, self._title)

    def __str__(self) -> str:
        return _core.text(self._grid, self._routes, self._title).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<Picture shape={self._grid.shape()} routes={len(self._routes)}>"

    def _repr_svg_(self) -> str:
        return self.svg()
