"""The grid: how to make one, look at it and search it."""

from __future__ import annotations

import os
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._arrays import HeadingSets, Positions, positions
from ._changes import Changeable
from ._errors import OptionError
from ._flow import Flow
from ._layout import Layout
from ._options import (
    BatchOptions,
    FieldOptions,
    FlowOptions,
    MeasureOptions,
    QueryOptions,
    ReadOptions,
    RouteOptions,
    TradeoffOptions,
    WireOptions,
)
from ._picture import Picture
from ._results import Backdrop, Route, Routes, wrap_route, wrap_routes

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_Floats: TypeAlias = Sequence[float] | NDArray[Any]

# The most cells of a grid that its routes keep alive for their pictures.
_SMALL = 256 * 256


class Grid(Changeable):
    """A rectangle of cells, each blocked or free with a weight: the price of entering it.

    Make one with `from_walls`, `from_weights`, `from_text` or `load`. Positions are
    ``(row, column)``; an argument of shape (2,) is one and (n, 2) is several. Threads may share
    a grid: searches release the GIL, and each sees the grid as it was when the search began.
    Ctrl-C stops any search, and `prepare`.
    """

    __slots__ = ("__weakref__",)

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("make a Grid with `from_walls`, `from_weights`, `from_text` or `load`")

    @classmethod
    def from_walls(cls, array: ArrayLike) -> Self:
        """A grid from a copy of a 2-D array or nested list. Non-zero or masked is blocked."""
        return cls._of(_core.Grid.from_walls(_arrays.walls(array)))

    @classmethod
    def from_weights(cls, array: ArrayLike) -> Self:
        """A grid from a copy of a 2-D array or nested list of weights.

        Zero, negative, infinite, NaN and masked weights are blocked cells. The others are rounded
        to the nearest 0.001, and to no less than that, without a warning: 0.0005 and 0.0014 both
        become 0.001. Multiply small weights first, up to the limit of 1,000,000.
        """
        return cls._of(_core.Grid.from_weights(_arrays.weights(array)))

    @classmethod
    def from_text(cls, text: str, **options: Unpack[ReadOptions]) -> Self:
        """A grid from a typed map, CSV or any other map that is text, with the options of `load`.

        ``#`` is blocked and ``.`` is free; ``A`` marks a start and ``B`` a goal.
        """
        return cls._of(*_core.Grid.parse(text, options))

    @classmethod
    def load(cls, path: str | bytes | os.PathLike[Any], **options: Unpack[ReadOptions]) -> Self:
        """Reads a map file.

        It may be text, CSV, a maze, a workbook, a ``.npy`` file, an image, a Tiled map, an ESRI
        grid, a ROS map or a Moving AI map. Each guess that the reader makes is a `MapWarning`.

        Keyword Args:
            map_format: "text", "movingai", "image", "ros", "npy", "tiled", "asc", "maze" or "xlsx".
                Default: told from the content.
            blocked: Further characters that are blocked cells.
            free: Further characters that are free cells.
            weight: Characters and their weights, such as ``{"~": 4}``.
            arrows: Take ``<``, ``>``, ``^`` and ``v`` as one-way lanes.
            empty: Empty cells are "blocked" or "free", and no row or column of them is dropped.
            values: What numbers mean: "walls", "weights" or "tiles".
            blocked_value: A number or tile id for blocked cells, or several.
            free_value: The same for free cells.
            value_weight: Numbers or tile ids and their weights, such as ``{23: 4}``.
            weight_scale: Multiplies the file's weights, before they are rounded to 0.001.
            skip_lines: Drop this many lines above the grid.
            skip_columns: Drop this many cells of each row.
            threshold: Pixels darker than this, of 255, are blocked. Default: 128.
            invert: Swap an image's blocked and free pixels.
            unknown: A ROS map's unknown cells are "blocked" (the default) or "free".
            layer: The layer or group of a Tiled map whose tiles block, or several.
            sheet: The sheet of a workbook. Default: the first with values.
        """
        return cls._of(*_core.Grid.load(os.fsdecode(path), options))

    def copy(self) -> Self:
        """An independent grid with the same cells, markers, frame and preparation."""
        return self._of(self._native.copy())

    @property
    def shape(self) -> tuple[int, int]:
        """``(rows, columns)``."""
        return self._shape

    @property
    def starts(self) -> NDArray[np.int64]:
        """The start markers as an ``(n, 2)`` array, in reading order."""
        return self._native.markers()[0]

    @property
    def goals(self) -> NDArray[np.int64]:
        """The goal markers as an ``(n, 2)`` array, in reading order."""
        return self._native.markers()[1]

    @property
    def free_count(self) -> int:
        """The number of free cells."""
        return self._native.free_count()

    @property
    def weighted(self) -> bool:
        """Whether any free cell's weight is not 1."""
        return self._native.weighted()

    def is_free(self, position: Positions) -> bool:
        """Whether one position is on the grid and free."""
        return self._native.is_free(_arrays.position("position", position))

    def count_regions(self) -> int:
        """The number of groups of free cells that steps join, if they are open either way."""
        return self._native.count_regions()

    def closed_exits(self, position: Positions) -> list[str]:
        """The headings toward which the step from one position is closed."""
        return self._native.closed_exits(_arrays.position("position", position))

    def count_closed_steps(self) -> int:
        """The number of closed steps between two free cells, each direction apart."""
        return self._native.count_closed_steps()

    def allows_turns(self, position: Positions) -> bool:
        """Whether bends are allowed on one position."""
        return self._native.allows_turns(_arrays.position("position", position))

    def count_no_turn_cells(self) -> int:
        """The number of free cells where bends are forbidden."""
        return self._native.count_no_turn_cells()

    def to_walls(self) -> NDArray[np.bool_]:
        """A new array that is true where a cell is blocked."""
        return self._native.to_walls()

    def to_weights(self) -> NDArray[np.float64]:
        """A new array of the weights, with ``inf`` where a cell is blocked."""
        return self._native.to_weights()

    def set_markers(self, starts: Positions, goals: Positions) -> None:
        """Replaces the markers, which a search uses when it is given no start or no goal."""
        self._native.set_markers(positions("starts", starts), positions("goals", goals))

    def prepare(self, *, full: bool = False, **options: Unpack[QueryOptions]) -> bool | None:
        """Spends time and memory once to speed up later searches with these options.

        With weights or lanes, it only speeds up searches that have no route. Each call adds to
        what is prepared, and an edit drops all of it. Answers stay optimal, though the pick among
        tied routes may change.

        With ``full=True`` it spends up to seconds, so that routes and matrices with this objective
        and turn cost need no search, and returns whether it could. That serves routes from one
        start to one goal. It cannot with diagonals, headings at the ends, limits on runs or bends,
        `via`, `within`, weights paid, lanes, cells without turns or some turn costs above 16,777,
        nor among many scattered walls or on a warehouse's lattice of aisles. The grid is then
        prepared in the ordinary way.
        """
        _arrays.stops(options.get("via"), options.get("via_facing"))
        return self._native.prepare(full, options)

    @property
    def resolution(self) -> float | None:
        """The side of a cell in metres, for a ROS map or an ESRI grid, or after `set_frame`."""
        frame = self._native.frame()
        return None if frame is None else frame[0]

    @property
    def origin(self) -> tuple[float, float, float] | None:
        """``(x, y, yaw)`` of the grid's lower left corner in metres and radians, if it has one."""
        frame = self._native.frame()
        return None if frame is None else frame[1]

    def set_frame(self, resolution: float, origin: ArrayLike = (0.0, 0.0, 0.0)) -> None:
        """Places the grid in the world, as a ROS map does. Row 0 is the top, where y is largest."""
        numbers = _arrays.floats("origin", origin)
        if numbers.shape != (3,):
            raise OptionError(f"`origin` must be (x, y, yaw), not of shape {numbers.shape}")
        self._native.set_frame(resolution, numbers.tolist())

    @overload
    def to_cell(self, x: float, y: float) -> tuple[int, int]: ...
    @overload
    def to_cell(self, x: _Floats, y: _Floats) -> NDArray[np.int64]: ...
    def to_cell(self, x: Any, y: Any) -> tuple[int, int] | NDArray[np.int64]:
        """The ``(row, column)`` that holds a point in metres, which must be on the grid.

        For n values of `x` and of `y`, it gives an ``(n, 2)`` array.
        """
        if np.ndim(x) == np.ndim(y) == 0:
            return self._native.to_cell(x, y)
        xs, ys = _arrays.floats("x", x), _arrays.floats("y", y)
        if xs.ndim != 1 or xs.shape != ys.shape:
            raise OptionError(
                f"`x` and `y` must both have shape (n,), not {xs.shape} and {ys.shape}"
            )
        cells = list(map(self._native.to_cell, xs.tolist(), ys.tolist()))
        return np.array(cells, np.int64).reshape(-1, 2)

    def to_world(self, cells: Positions) -> NDArray[np.float64]:
        """The ``(x, y)`` of each cell's centre in metres, in an array of the argument's shape."""
        checked = positions("cells", cells)
        return self._native.to_world(checked).reshape(np.shape(checked))

    def poses(self, route: Route) -> NDArray[np.float64]:
        """``(x, y, yaw)`` at a route's start and after each run and each bend, as ``(n, 3)``.

        They are in metres, and in radians anticlockwise from the x axis, above -π and up to π.
        """
        if not isinstance(route, Route):
            raise TypeError(f"`route` must be a Route, not {type(route).__name__}")
        return self._native.poses(route._native)

    def length_in_cells(self, metres: float) -> float:
        """A length in cells, rounded to a millionth so that exact multiples stay exact."""
        return self._native.length_in_cells(metres)

    def route(
        self,
        start: Positions | None = None,
        goal: Positions | None = None,
        **options: Unpack[RouteOptions],
    ) -> Route | None:
        """The best route from any start to any goal, or None if there is no route.

        `start` and `goal` default to the map's markers. With no options the answer is the
        straightest of the cheapest routes.

        Keyword Args:
            minimize: "cost" (the default; then turns), "turns" (then cost) or "length" (then
                turns, whatever the weights).
            turn_cost: The price of one turn. It goes with "cost" only.
            facing: The headings that the mover may start with, such as "N" or ``["N", "E"]``.
            end_facing: The headings that it may end with.
            diagonal: Allow eight headings. A turn is then 45°.
            cut_corners: As `diagonal`, with one free cell beside a diagonal step enough.
            max_turns: The most turns that the route may have.
            min_run: The fewest steps in a run. From 1 on, no bend is allowed at either end.
            max_run: The most steps in a run.
            max_bend: The sharpest bend: 45, 90, 135 or 180 degrees.
            closest: If no goal can be reached, end as near to one as possible.
            snap: First move a blocked start, stop or goal to the nearest free cell within this
                radius.
            reverse_cost: Allow steps backward, for so many times their price; 1 or more.
            via: Stops to stand on in turn.
            via_facing: For each stop, the headings that the mover may have there, or None.
            any_order: Visit the stops in the best order. There may be up to 16.
            centre: Among tied routes, take the one whose jogs lie in the middle of their room.
                `center` is the same.
            speed: The cells driven in a second on weight 1. Routes then have a `time`, and fields
                and matrices are in seconds.
            turn_time: The seconds for turning by 90°, with `speed` and in place of `turn_cost`.
        """
        ends = _end("start", start), _end("goal", goal)
        via = _arrays.stops(options.get("via"), options.get("via_facing")) if options else None
        core = _core.route(self._native, *ends, via, options)
        return None if core is None else wrap_route(core, self._backdrop())

    def tradeoffs(
        self,
        start: Positions | None = None,
        goal: Positions | None = None,
        **options: Unpack[TradeoffOptions],
    ) -> list[Route]:
        """Every route that no other beats on both turns and cost, by rising turns.

        It takes the options of `route` but stops, `minimize`, `turn_cost`, `speed`, `turn_time`
        and `closest`.
        """
        cores = _core.tradeoffs(self._native, _end("start", start), _end("goal", goal), options)
        return [wrap_route(core, self._backdrop()) for core in cores]

    def batch(
        self,
        starts: Positions,
        goals: Positions,
        *,
        threads: int | None = None,
        **options: Unpack[BatchOptions],
    ) -> Routes:
        """The best route from each start to the goal of the same index, on every core.

        One start, or one goal, serves all pairs. It takes the options of `route` but stops, and
        prepares a private index once that pays.
        """
        ends = positions("starts", starts), positions("goals", goals)
        core = _core.batch(self._native, *ends, 0 if threads is None else threads, 0, options)
        return wrap_routes(core, self._backdrop())

    def field(
        self,
        *,
        start: Positions | None = None,
        goal: Positions | None = None,
        per_heading: bool = False,
        **options: Unpack[FieldOptions],
    ) -> NDArray[np.float64]:
        """The first measure from every cell to `goal`, or from `start` to every cell.

        The array has the grid's shape, and ``inf`` where there is no route. With `per_heading` it
        is ``(headings, rows, columns)``, by the heading at the cell, clockwise from N. It takes
        the options of `route` but stops, `centre`, `closest` and `max_turns`.

        To move along best routes, use `flow`. The values alone do not say which steps are
        allowed, or what a turn would cost.

        Keyword Args:
            within: Search only as far as this value, and give ``inf`` beyond it.
        """
        layers = _core.field(
            self._native, _end("start", start), _end("goal", goal), per_heading, options
        )
        return layers if per_heading else layers.reshape(self._shape)

    def reachable(
        self, start: Positions | None = None, **options: Unpack[FieldOptions]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """A movement range: the cells that a route from `start` can end on, and their values.

        The cells are ``(n, 2)``, in reading order, and the values ``(n,)``, as in `field`, whose
        options it takes. With `within`, its time and memory grow with the range and not with the
        grid.
        """
        return _core.reachable(self._native, _end("start", start), options)

    def flow(self, goal: Positions | None = None, **options: Unpack[FlowOptions]) -> Flow:
        """One search from the goals, which then guides any number of movers.

        It takes the options of `field` but `min_run`, `max_run` and `max_bend`.
        """
        core = _core.flow(self._native, _end("goal", goal), options)
        return Flow._of(core, self._shape, self._backdrop())

    def matrix(
        self,
        points: Positions,
        targets: Positions | None = None,
        *,
        headings: HeadingSets = None,
        target_headings: HeadingSets = None,
        threads: int | None = None,
        **options: Unpack[MeasureOptions],
    ) -> NDArray[np.float64]:
        """The first measure from point i to point j, or to target j, at ``[i, j]``.

        It is ``inf`` where there is no route. It takes the options of `field` but `within`, and
        uses every core.

        Keyword Args:
            headings: For each point, the headings that the mover may have there, both on leaving
                and on arriving. None leaves a point with `facing` and `end_facing`.
            target_headings: Likewise for each target.
        """
        rows, columns = _arrays.stations(points, targets, headings, target_headings)
        return _core.matrix(self._native, rows, columns, 0 if threads is None else threads, options)

    def wires(
        self,
        starts: Positions,
        goals: Positions,
        *,
        facing: HeadingSets = None,
        end_facing: HeadingSets = None,
        ids: Iterable[object] | None = None,
        **options: Unpack[WireOptions],
    ) -> Layout:
        """A wire from each start to the goal of the same index, and none over another.

        Two wires share a cell only as a crossing, where both pass straight through at right
        angles. With the others left where they are, no wire has a route with a lower cost +
        `crossing_cost` * crossings, and no unrouted one has any. It takes `turn_cost`, `min_run`,
        `centre` and `snap` as `route` does.

        Keyword Args:
            facing: For each wire, the headings that it may start with, or None. One string serves
                all wires.
            end_facing: Likewise the headings that it may end with.
            ids: A name for each wire in errors and pictures. The default is its index.
            crossing_cost: What a wire pays for each crossing. The default is 10.
            no_crossings: Let no two wires share a cell.
        """
        wires = _arrays.wires(starts, goals, facing, end_facing, ids)
        return Layout._of(_core.wires(self._native, *wires, options), self._backdrop())

    def draw(
        self,
        *routes: Route | Layout | None,
        title: str = "",
        start: Positions | None = None,
        goal: Positions | None = None,
        **options: Unpack[QueryOptions],
    ) -> Picture:
        """A picture of the grid as it is now, with these routes or a layout.

        A grid with a resolution is drawn in metres. None is left out beside a route. On its own
        it makes a picture of "no route", which shades what the start can reach: give it the
        `start`, the `goal` and the options of the search, unless those were the defaults.
        """
        for route in routes:
            if not isinstance(route, Route | Layout | None):
                given = type(route).__name__
                raise TypeError(f"`draw` takes routes, not {given}; for several, `draw(*routes)`")
        for name in options.keys() - QueryOptions.__optional_keys__:
            raise TypeError(f"`draw` got an unexpected keyword argument `{name}`")
        cores = [route._native for route in routes if isinstance(route, Route)]
        layouts = [layout._layout for layout in routes if isinstance(layout, Layout)]
        if len(layouts) > 1:
            raise OptionError(f"`draw` takes one layout, not {len(layouts)}")
        via = _arrays.stops(options.get("via"), options.get("via_facing"))
        question = _end("start", start), _end("goal", goal), via, options
        unanswered = question if routes and not cores and not layouts else None
        shown = cores, next(iter(layouts), None), unanswered
        return Picture._of(self._native.copy(), shown, title)

    def _backdrop(self) -> Backdrop:
        return self if self._shape[0] * self._shape[1] <= _SMALL else weakref.ref(self)

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Grid) else NotImplemented

    def __repr__(self) -> str:
        weighted = " weighted" if self.weighted else ""
        resolution = f" resolution={self.resolution}" if self.resolution else ""
        return f"<Grid shape={self._shape} free={self.free_count}{weighted}{resolution}>"

    def _repr_svg_(self) -> str:
        return self.draw().svg()

    def _encode(self) -> bytes:
        return self._native.encode()

    @classmethod
    def _decode(cls, body: bytes) -> Self:
        return cls._of(_core.Grid.decode(body))


def _end(name: str, value: Positions | None) -> _arrays.Checked | None:
    return None if value is None else positions(name, value)
