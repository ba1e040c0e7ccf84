"""One search that guides any number of movers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _core
from ._arrays import Positions
from ._results import Backdrop, Route, wrap_route

_NAME = np.dtype("U2")


class Flow:
    """The best routes from every cell and heading to some goals, from `Grid.flow`.

    It keeps the grid as it was, so later edits do not change it. Threads may share a flow.
    """

    __slots__ = ("_backdrop", "_native", "_shape")
    _backdrop: Backdrop
    _native: _core.Flow
    _shape: tuple[int, int]

    def __init__(self) -> None:
        raise TypeError("a Flow comes from `Grid.flow`")

    @classmethod
    def _of(cls, core: _core.Flow, shape: tuple[int, int], backdrop: Backdrop) -> Flow:
        self = object.__new__(cls)
        self._native, self._shape, self._backdrop = core, shape, backdrop
        return self

    def route(self, start: Positions, facing: str | Iterable[str] | None = None) -> Route | None:
        """A best route from one position, in time that grows with its length only.

        It is None if there is no route, or none `within` the flow's range. `facing` is the
        headings that the mover may start with. None or ``""`` leaves the flow's own. A blocked
        start is an error, unless `Grid.flow` was given a `snap` that moves it.
        """
        if isinstance(facing, str) and not facing:
            facing = None
        core = self._native.route(_arrays.position("start", start), facing)
        return None if core is None else wrap_route(core, self._backdrop)

    def next(
        self,
        cells: Positions,
        facing: str | Sequence[str | None] | NDArray[Any] | None = None,
    ) -> tuple[NDArray[np.int64], Any]:
        """Each mover's cell and heading after the next step of a best route.

        A mover that passes both back in drives a best route. One that has arrived, is on a blocked
        cell or has no route keeps its cell and heading. After a backward step, the heading is
        still the way that it faces.

        Args:
            cells: One position, or ``(n, 2)``.
            facing: One heading for all, or a list or array with one for each. None or ``""`` is
                a mover with no heading yet, which may start as the flow's own `facing` allows.

        Returns:
            A new array of the shape of `cells`, and the headings: a string for one position, and
            otherwise an array of n strings. A mover that still has no heading gets ``""``.
        """
        if isinstance(cells, Set):
            raise TypeError("`cells` is a set, which has no order to match the answers; use a list")
        given = _arrays.positions("cells", cells)
        moved, code_points = self._native.next(given, _arrays.headings("facing", facing))
        names = code_points.view(_NAME)
        return (moved[0], names.item()) if isinstance(given, tuple) else (moved, names)

    def __repr__(self) -> str:
        return f"<Flow shape={self._shape}>"

    # It never changes, so it can stand for its own copy, as in a game's saved state.
    def __copy__(self) -> Flow:
        return self

    def __deepcopy__(self, memo: object) -> Flow:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Flow cannot be pickled; pickle its Grid, and call `flow` on that")
