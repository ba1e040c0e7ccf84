"""What `Grid.wires` returns."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._results import Backdrop, Routes, fill_routes, grid_of


class Layout(Routes):
    """Wires that keep out of each other's way: a `Route` for each, or None if it is unrouted.

    A route's cost leaves its crossings out. A notebook shows the layout, as `Grid.draw` does.
    """

    __slots__ = ("_crossings", "_layout")
    _crossings: NDArray[np.int64]
    _layout: _core.Layout

    def __init__(self) -> None:
        raise TypeError("a Layout comes from `Grid.wires`")

    @classmethod
    def _of(cls, core: _core.Layout, backdrop: Backdrop) -> Layout:
        self = fill_routes(object.__new__(cls), core.routes(), backdrop)
        self._layout, self._crossings = core, core.crossings()
        self._crossings.flags.writeable = False
        return self

    @property
    def crossings(self) -> NDArray[np.int64]:
        """How often each wire crosses another. Each crossing counts for both."""
        return self._crossings

    @property
    def ids(self) -> list[str]:
        """Each wire's id, which by default is its index."""
        return self._layout.ids()

    @property
    def total(self) -> float:
        """The costs of all routes, and the crossing cost once for each crossing."""
        return self._layout.total()

    def __repr__(self) -> str:
        return (
            f"<Layout wires={len(self)} unrouted={np.isinf(self.steps).sum()} "
            f"crossings={self.crossings.sum() // 2} total={self.total:.10g}>"
        )

    def _repr_svg_(self) -> str | None:
        grid = grid_of(self._backdrop)
        return None if grid is None else grid.draw(self).svg()

    def _encode(self) -> bytes:
        return self._layout.encode()

    @classmethod
    def _decode(cls, body: bytes) -> Layout:
        return cls._of(_core.Layout.decode(body), None)
