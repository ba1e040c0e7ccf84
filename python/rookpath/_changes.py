"""The methods of a grid that change it, or make a changed copy."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _core
from ._arrays import Cells, Positions
from ._errors import MapWarning, OptionError
from ._pickles import Stored

if TYPE_CHECKING:
    from typing_extensions import Self


class Changeable(Stored):
    __slots__ = ("_native", "_shape")
    _native: _core.Grid
    _shape: tuple[int, int]

    @classmethod
    def _of(cls, core: _core.Grid, notes: Iterable[str] = ()) -> Self:
        for note in notes:
            warnings.warn(note, MapWarning, stacklevel=3)
        self = object.__new__(cls)
        self._native, self._shape = core, core.shape()
        return self

    def block(self, cells: Cells) -> None:
        """Blocks one position, several, a boolean array's true cells, or ``np.s_[2:5, 3:9]``."""
        self._native.set_weights(_arrays.selection(cells, self._shape), 0.0)

    def unblock(self, cells: Cells) -> None:
        """Frees cells, given as to `block`, and gives them weight 1, whatever they had before."""
        self._native.set_weights(_arrays.selection(cells, self._shape), 1.0)

    def set_weight(self, cells: Cells, weight: ArrayLike) -> None:
        """Gives cells, given as to `block`, weights as in `from_weights`.

        `weight` is one for all, one for each, or an array of the grid's shape to take them from.
        This frees the blocked cells among them. `scale_weights` does not.
        """
        chosen = _arrays.selection(cells, self._shape)
        if isinstance(weight, int | float):
            return self._native.set_weights(chosen, weight)
        weights, count = _arrays.floats("weight", weight), np.size(chosen) // 2
        if weights.shape == self._shape:
            # Clipped only to be indexed: the edit refuses a position outside the grid.
            rows, columns = np.clip(np.reshape(chosen, (-1, 2)), 0, np.subtract(self._shape, 1)).T
            weights = weights[rows, columns]
        elif (
            _arrays.is_rectangle(cells)
            and weights.shape == np.broadcast_to(0, self._shape)[cast(Any, cells)].shape
        ):
            weights = weights.reshape(-1)
        if weights.shape not in ((), (count,)):
            raise OptionError(f"`weight` must be one number or {count}, not shape {weights.shape}")
        return self._native.set_weights(chosen, weights.reshape(-1))

    def scale_weights(self, cells: Cells, factor: float) -> None:
        """Multiplies the weights of cells, given as to `block`. Blocked cells stay blocked."""
        _core.scale_weights(self._native, _arrays.selection(cells, self._shape), factor)

    def block_rectangle(self, corner: Positions, opposite: Positions) -> None:
        """Blocks the rectangle between two corners, both included, clipped to the grid."""
        self._native.block_rectangle(
            _arrays.position("corner", corner), _arrays.position("opposite", opposite)
        )

    def one_way(self, cells: Cells, heading: str) -> None:
        """Makes cells, given as to `block`, a lane toward "N", "E", "S" or "W".

        It closes every step against `heading` that starts or ends on one of them. Crossing the
        lane sideways stays open.
        """
        _core.one_way(self._native, _arrays.selection(cells, self._shape), heading)

    def add_thin_walls(self, cells: Cells, side: str) -> None:
        """Puts a wall on one `side` of each cell, which closes that step both ways."""
        _core.add_thin_walls(self._native, _arrays.selection(cells, self._shape), side)

    def close_exits(self, cells: Cells, headings: str | Iterable[str]) -> None:
        """Closes the steps that leave cells toward these of "N", "E", "S" and "W"."""
        _core.set_exits(self._native, _arrays.selection(cells, self._shape), headings, False)

    def open_exits(self, cells: Cells, headings: str | Iterable[str] = "N E S W") -> None:
        """Opens the steps that leave cells toward these headings.

        A thin wall has to be opened from both sides, and a lane also from the cell after its end.
        """
        _core.set_exits(self._native, _arrays.selection(cells, self._shape), headings, True)

    def forbid_turns(self, cells: Cells) -> None:
        """Allows no bend on cells, given as to `block`, not even at the ends of a route."""
        _core.set_turns(self._native, _arrays.selection(cells, self._shape), False)

    def allow_turns(self, cells: Cells) -> None:
        """Allows bends on cells again."""
        _core.set_turns(self._native, _arrays.selection(cells, self._shape), True)

    def with_keep_out(self, path: str | bytes | os.PathLike[Any]) -> Self:
        """A new grid with the cells on the occupied pixels of a Nav2 mask blocked.

        `path` is the mask's YAML file. The grid needs a resolution.
        """
        return self._of(*_core.with_keep_out(self._native, os.fsdecode(path)))

    def with_speed_mask(self, path: str | bytes | os.PathLike[Any]) -> Self:
        """A new grid with each weight divided by the share of full speed that a Nav2 mask allows.

        A pixel of value v allows 100 - v percent, and 0 percent means no limit.
        """
        return self._of(*_core.with_speed_mask(self._native, os.fsdecode(path)))

    def with_size(self, size: int) -> Self:
        """A new grid for a mover that covers `size` by `size` cells from its top left one.

        A position has their highest weight, or is blocked if one of them is. A size above 1 does
        not go with closed steps. Later edits change positions and not cells.
        """
        return self._of(*_core.with_size(self._native, size))

    def with_clearance(self, radius: float, shape: str = "disc") -> Self:
        """A new grid for a mover with a radius in cells.

        It blocks each cell whose centre is less than `radius` from a blocked cell or the outside,
        in a straight line ("disc") or by the larger of the two offsets ("square").
        """
        return self._of(*_core.with_clearance(self._native, radius, shape))

    def with_wall_cost(self, cost: float, radius: float) -> Self:
        """A new grid that keeps routes off walls.

        A cell whose centre is at a distance d below `radius` from a blocked cell or the outside
        weighs ``1 + cost * (1 - d / radius)`` times as much. A clearance margin is no wall here.
        With a `speed`, a route's `time` takes the mover to be slower there by as much.
        """
        return self._of(*_core.with_wall_cost(self._native, cost, radius))

    def with_turn_clearance(self, radius: float) -> Self:
        """A new grid with no turns at a distance below `radius`, as `with_wall_cost` measures."""
        return self._of(*_core.with_turn_clearance(self._native, radius))
