"""What searches return."""

from __future__ import annotations

import operator
import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import picks
from ._pickles import Stored

if TYPE_CHECKING:
    from ._grid import Grid

# The grid that a result is drawn on: itself if it is small, so that `Grid.load(...).route()` has
# a picture, and otherwise a weak reference. A result from a pickle has none.
Backdrop: TypeAlias = "Grid | weakref.ref[Grid] | None"


def grid_of(backdrop: Backdrop) -> Grid | None:
    return backdrop() if isinstance(backdrop, weakref.ref) else backdrop


class Route(Stored):
    """An optimal route. It never changes, whatever happens to its grid."""

    __slots__ = ("_backdrop", "_native")
    _backdrop: Backdrop
    _native: _core.Route

    def __init__(self) -> None:
        raise TypeError("a Route comes from a search, such as `Grid.route`")

    @property
    def status(self) -> str:
        """``"found"``, or ``"closest"`` if it ends as near as it can to an unreachable goal."""
        return self._native.status

    @property
    def turns(self) -> int:
        """The number of turns, those before the first step and after the last included."""
        return self._native.turns

    @property
    def steps(self) -> int:
        """The number of steps."""
        return self._native.steps

    @property
    def length(self) -> float:
        """Straight steps, plus √2 for each diagonal step."""
        return self._native.length

    @property
    def cost(self) -> float:
        """Each step's length times the weight of the cell it enters, plus the turns' cost."""
        return self._native.cost

    @property
    def time(self) -> float | None:
        """The seconds that it takes, if the search was given a `speed`."""
        return self._native.time

    @property
    def stops(self) -> list[int]:
        """The indices into `via`, in the order of the visits."""
        return self._native.stops

    @property
    def start(self) -> tuple[int, int]:
        """The ``(row, column)`` where it starts."""
        return self._native.ends[0]

    @property
    def end(self) -> tuple[int, int]:
        """The ``(row, column)`` where it ends."""
        return self._native.ends[1]

    @property
    def start_heading(self) -> str:
        """The heading before the first command, such as ``"N"``, which is up."""
        return self._native.headings[0]

    @property
    def end_heading(self) -> str:
        """The heading after the last command."""
        return self._native.headings[1]

    @property
    def commands(self) -> str:
        """Such as ``"F2 R F1"``: ``Fn`` is a run of n steps, ``L`` and ``R`` one turn each.

        ``Bn`` is a backward run, and ``P`` a stop.
        """
        return self._native.commands

    @property
    def waypoints(self) -> NDArray[np.int64]:
        """A new ``(n, 2)`` array of the start and then the last cell of each run."""
        return self._native.waypoints

    @property
    def cells(self) -> NDArray[np.int64]:
        """A new ``(steps + 1, 2)`` array of the start and then the cell after each step."""
        return self._native.cells

    def __eq__(self, other: object) -> bool:
        return self._encode() == other._encode() if isinstance(other, Route) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._encode())

    def __repr__(self) -> str:
        status = "" if self.status == "found" else f" ({self.status})"
        return (
            f"<Route {self.start} to {self.end}{status} "
            f"turns={self.turns} steps={self.steps} cost={self.cost:.10g}>"
        )

    def _repr_svg_(self) -> str | None:
        grid = grid_of(self._backdrop)
        return None if grid is None else grid.draw(self).svg()

    def _encode(self) -> bytes:
        return self._native.encode()

    @classmethod
    def _decode(cls, body: bytes) -> Route:
        return wrap_route(_core.Route.decode(body), None)


def wrap_route(core: _core.Route, backdrop: Backdrop) -> Route:
    route = object.__new__(Route)
    route._native = core
    route._backdrop = backdrop
    return route


class Routes(Stored, Sequence[Route | None]):
    """The answers to a batch: a `Route` or None for each pair, and their measures as arrays.

    The arrays are read-only. A slice, a mask or an array of indices picks further `Routes`.
    """

    __slots__ = ("_backdrop", "_measures", "_native", "_time")
    _backdrop: Backdrop
    _native: _core.Routes
    _measures: tuple[NDArray[np.float64], ...]
    _time: NDArray[np.float64] | None

    def __init__(self) -> None:
        raise TypeError("Routes come from `Grid.batch`")

    @property
    def turns(self) -> NDArray[np.float64]:
        """Each route's turns, and ``inf`` where there is none."""
        return self._measures[0]

    @property
    def steps(self) -> NDArray[np.float64]:
        """Each route's steps, and ``inf`` where there is none."""
        return self._measures[1]

    @property
    def length(self) -> NDArray[np.float64]:
        """Each route's length, and ``inf`` where there is none."""
        return self._measures[2]

    @property
    def cost(self) -> NDArray[np.float64]:
        """Each route's cost, and ``inf`` where there is none."""
        return self._measures[3]

    @property
    def time(self) -> NDArray[np.float64] | None:
        """Each route's seconds, and ``inf`` where there is none. It is None without a `speed`."""
        return self._time

    def __len__(self) -> int:
        return len(self._native)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Route | None: ...
    @overload
    def __getitem__(self, index: slice | Iterable[Any]) -> Routes: ...
    def __getitem__(self, index: Any) -> Route | Routes | None:
        if isinstance(index, slice):
            numbers = np.fromiter(range(len(self))[index], np.intp)
            return wrap_routes(self._native.pick(numbers), self._backdrop)
        if not isinstance(index, int) and (chosen := picks(index)) is not None:
            numbers = np.arange(len(self), dtype=np.intp)[chosen]
            return wrap_routes(self._native.pick(numbers), self._backdrop)
        number = operator.index(index)
        if not -len(self) <= number < len(self):
            raise IndexError(f"there is no pair {number} in a batch of {len(self)}")
        return self._get(number % len(self))

    def __iter__(self) -> Iterator[Route | None]:
        return map(self._get, range(len(self)))

    def _get(self, number: int) -> Route | None:
        core = self._native.get(number)
        return None if core is None else wrap_route(core, self._backdrop)

    def __eq__(self, other: object) -> bool:
        return self._encode() == other._encode() if isinstance(other, Routes) else NotImplemented

    def __repr__(self) -> str:
        return f"<Routes pairs={len(self)} unreachable={np.isinf(self.steps).sum()}>"

    def _encode(self) -> bytes:
        return self._native.encode()

    @classmethod
    def _decode(cls, body: bytes) -> Routes:
        return wrap_routes(_core.Routes.decode(body), None)


_Kind = TypeVar("_Kind", bound=Routes)


def wrap_routes(core: _core.Routes, backdrop: Backdrop) -> Routes:
    return fill_routes(object.__new__(Routes), core, backdrop)


def fill_routes(routes: _Kind, core: _core.Routes, backdrop: Backdrop) -> _Kind:
    routes._native = core
    routes._backdrop = backdrop
    routes._measures = (core.turns(), core.steps(), core.length(), core.cost())
    routes._time = core.time()
    for array in (*routes._measures, routes._time):
        if array is not None:
            array.flags.writeable = False
    return routes
