"""The maps, positions and headings that users pass, in the dtype and layout that `_core` takes."""

from collections.abc import Iterable, Iterator, Mapping, Set
from numbers import Complex, Integral, Number, Real
from typing import Any, TypeAlias, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import Error, LimitError, MapError, OptionError, PositionError

Positions: TypeAlias = ArrayLike | Iterable[ArrayLike]
Cells: TypeAlias = Positions | slice | tuple[Any, Any]
Checked: TypeAlias = tuple[int, int] | NDArray[np.int64]
HeadingSets: TypeAlias = str | Iterable[str | Iterable[str] | None] | None
Places: TypeAlias = tuple[Checked, list[object] | None]


def _array(name: str, value: object, error: type[Error]) -> NDArray[Any]:
    try:
        return np.asarray(value)
    except ValueError as cause:
        raise error(f"`{name}` is ragged: its rows differ in length") from cause


def _plain(array: NDArray[Any], dtype: type[np.generic]) -> NDArray[Any]:
    """The array with the given dtype, in C order and aligned."""
    array = np.ascontiguousarray(array, dtype)
    return array if array.flags.aligned else array.copy()


def _is_number(item: object) -> bool:
    # A Decimal is a Number and neither Real nor Complex.
    return isinstance(item, Real | np.bool_) or (
        isinstance(item, Number) and not isinstance(item, Complex)
    )


def _refuse_missing(name: str, array: NDArray[Any]) -> None:
    """pandas' NA has no meaning that would suit every caller."""
    if array.dtype.kind == "O" and any(type(item).__name__ == "NAType" for item in array.flat):
        raise TypeError(f"`{name}` holds pandas' NA; give it a value with `fillna`")


def floats(name: str, value: ArrayLike) -> NDArray[np.float64]:
    """Real numbers of any dtype. Masked ones become NaN."""
    array = _array(name, value, OptionError)
    if array.dtype.kind == "O":
        for item in array.flat:
            if not _is_number(item):
                _refuse_missing(name, array)
                raise TypeError(f"`{name}` must hold real numbers, not {type(item).__name__}")
    elif array.dtype.kind not in "biuf":
        raise TypeError(f"`{name}` must hold real numbers, not {array.dtype.name}")
    try:
        result = _plain(array, np.float64).reshape(array.shape)
    except OverflowError as cause:
        raise LimitError(f"`{name}` holds a number that does not fit a float") from cause
    if isinstance(value, np.ma.MaskedArray):
        return _plain(np.where(value.mask, np.nan, result), np.float64)
    return result


def _map(value: ArrayLike) -> NDArray[Any]:
    array = _array("array", value, MapError)
    if array.dtype.kind in "SUT":
        raise TypeError("`array` must hold numbers; for text, use `Grid.from_text` or `Grid.load`")
    if array.ndim == 0 and array.dtype.kind == "O":
        raise TypeError(f"`array` must be an array or a nested list, not {type(value).__name__}")
    if array.size == 0:
        raise MapError(f"an array of shape {array.shape} has no cells")
    if array.ndim != 2:
        raise MapError(f"a map has two dimensions, and this array has shape {array.shape}")
    _core.check_shape(*array.shape)
    if isinstance(value, list | tuple) and any(isinstance(row, np.ma.MaskedArray) for row in value):
        return np.ma.MaskedArray(array, [np.ma.getmaskarray(row) for row in value])
    return value if isinstance(value, np.ma.MaskedArray) else array


def walls(value: ArrayLike) -> NDArray[np.bool_]:
    array = _map(value)
    if array.dtype.kind not in "biufc":
        array = floats("array", array)
    # Booleans are compared too: Pillow's hold the byte 255, which is no valid Rust bool. As bytes
    # they need no buffer for a cast, which NumPy fails to report as a `MemoryError`.
    if array.dtype.kind == "b":
        array = array.view(np.uint8)
    return _plain(np.ma.filled(array != 0, True), np.bool_)


def weights(value: ArrayLike) -> NDArray[np.float64]:
    return floats("array", _map(value))


def _is_pair(value: object) -> TypeGuard[tuple[int, int]]:
    """NumPy would take longer over this common case than a small search does."""
    return type(value) is tuple and len(value) == 2 and type(value[0]) is int is type(value[1])


def positions(name: str, value: Positions) -> Checked:
    """One position as a tuple of two ints, or several as an ``(n, 2)`` array."""
    if _is_pair(value):
        return value
    array = _array(name, list(value) if isinstance(value, Set | Iterator) else value, OptionError)
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if array.dtype.kind not in "iu" or array.ndim == 0:
        _check_integers(name, value, array)
    if isinstance(value, np.ma.MaskedArray) and value.mask.any():
        raise OptionError(f"`{name}` has masked positions")
    if array.shape == (2,):
        if isinstance(value, Set):
            raise TypeError(f"`{name}` must be a (row, column) pair, and a set has no order")
        return int(array[0]), int(array[1])
    if array.ndim != 2 or array.shape[1] != 2:
        hint = "; `np.argwhere` gives that" if array.ndim == 2 else ""
        raise OptionError(f"`{name}` must have shape (2,) or (n, 2), not {array.shape}{hint}")
    if isinstance(value, tuple) and [type(part) for part in value] == [np.ndarray] * 2:
        raise OptionError(
            f"`{name}` is a tuple of two arrays, which may be two positions, or rows and columns "
            "as from `np.where`; pass a list of positions, or use `np.argwhere`"
        )
    if array.dtype.kind != "i" and not -(2**63) <= int(array.min()) <= int(array.max()) < 2**63:
        raise PositionError(f"`{name}` holds a position that is outside every grid")
    return _plain(array, np.int64)


def _check_integers(name: str, value: object, array: NDArray[Any]) -> None:
    if array.ndim == 0:
        given = type(value).__name__
        raise TypeError(f"`{name}` must be a (row, column) pair or several, not {given}")
    if array.dtype.kind != "O" or not all(isinstance(item, Integral) for item in array.flat):
        hint = "; `Grid.to_cell` converts metres" if array.dtype.kind == "f" else ""
        raise TypeError(f"`{name}` must hold integers, not {array.dtype.name}{hint}")


def position(name: str, value: Positions) -> tuple[int, int]:
    checked = positions(name, value)
    if not isinstance(checked, tuple):
        raise OptionError(f"`{name}` must be one (row, column), not of shape {checked.shape}")
    return checked


def headings(name: str, value: object) -> str | list[object] | NDArray[np.uint32] | None:
    """One heading or None, a list of those, or an array's strings as rows of code points."""
    if isinstance(value, np.ndarray):
        if value.ndim > 1:
            raise OptionError(f"`{name}` must have shape (n,), not {value.shape}")
        if value.ndim == 1 and value.dtype.kind == "U" and not isinstance(value, np.ma.MaskedArray):
            # NumPy's own byte order and alignment, and room for at least one letter.
            width = max(value.itemsize // 4, 1)
            return np.array(value, f"U{width}").view(np.uint32).reshape(-1, width)
        value = value.tolist()
    if value is None or isinstance(value, str | list):
        return value
    if not isinstance(value, Iterable) or isinstance(value, bytes | Set | Mapping):
        raise TypeError(f"`{name}` must be a string or a list of them, not {type(value).__name__}")
    return list(value)


def places(names: tuple[str, str], cells: Positions, sets: HeadingSets) -> Places:
    """Positions, and the headings of each if any are given. `names` are those of the arguments."""
    checked = positions(names[0], cells)
    if sets is None:
        return checked, None
    if isinstance(cells, Set):
        raise TypeError(f"`{names[0]}` is a set, which has no order to match `{names[1]}`")
    count = np.size(checked) // 2
    if not isinstance(sets, Iterable) or isinstance(sets, bytes | Set | Mapping):
        raise TypeError(f"`{names[1]}` must be a string or a list, not {type(sets).__name__}")
    entries = [sets] * count if isinstance(sets, str) else list(sets)
    if len(entries) != count:
        raise OptionError(
            f"`{names[1]}` must have an entry for each position, which makes {count}, "
            f"not {len(entries)}"
        )
    return checked, [_heading_set(entry) for entry in entries]


def _heading_set(entry: object) -> object:
    if isinstance(entry, str):
        return entry or None
    return list(entry) if isinstance(entry, Iterator) else entry


def stops(via: Positions | None, via_facing: HeadingSets) -> Places | None:
    if via is None and via_facing is not None:
        raise OptionError("`via_facing` needs `via`")
    if isinstance(via, Set):
        raise TypeError("`via` is a set, which has no order to number the stops by; use a list")
    return None if via is None else places(("via", "via_facing"), via, via_facing)


def stations(
    points: Positions, targets: Positions | None, sets: HeadingSets, target_sets: HeadingSets
) -> tuple[Places, Places]:
    """The rows and the columns of a matrix."""
    rows = places(("points", "headings"), points, sets)
    if targets is not None:
        return rows, places(("targets", "target_headings"), targets, target_sets)
    if target_sets is not None:
        raise OptionError("`target_headings` needs `targets`")
    return rows, rows


def wires(
    starts: Positions, goals: Positions, facing: HeadingSets, end_facing: HeadingSets, ids: object
) -> tuple[Places, Places, list[str] | None]:
    """The starts, the goals and the ids of some wires."""
    for name, given in [("starts", starts), ("goals", goals), ("ids", ids)]:
        if isinstance(given, Set):
            raise TypeError(f"`{name}` is a set, which has no order to pair the wires by")
    if isinstance(ids, str | bytes | Mapping) or not isinstance(ids, Iterable | None):
        raise TypeError(f"`ids` must be a list, not {type(ids).__name__}")
    return (
        places(("starts", "facing"), starts, facing),
        places(("goals", "end_facing"), goals, end_facing),
        None if ids is None else list(map(str, ids)),
    )


def is_mask(array: NDArray[Any]) -> bool:
    """Whether it holds booleans. pandas gives its nullable ones as objects."""
    if array.dtype.kind == "O":
        return array.size > 0 and all(isinstance(item, bool | np.bool_) for item in array.flat)
    return array.dtype.kind == "b"


def picks(index: Any) -> NDArray[Any] | None:
    """A mask or a list of numbers as an index on one axis, or None if it is neither.

    Masked entries pick nothing.
    """
    array = np.asarray(index)
    # NumPy would take a tuple of numbers for one index on several axes.
    if array.ndim == 0 or (isinstance(index, tuple) and array.ndim == 1 and not is_mask(array)):
        return None
    if isinstance(index, tuple) and array.ndim == 2 and len(index) == 1:
        index, array = index[0], array[0]  # This is how `np.where` gives them.
    if array.ndim != 1:
        raise TypeError(f"`index` must have one dimension, not shape {array.shape}")
    _refuse_missing("index", array)
    known = ~index.mask if np.ma.is_masked(index) else np.ones(array.shape, np.bool_)
    if is_mask(array):
        return np.where(known, array, False).astype(np.bool_)
    # NumPy takes an empty list for floats.
    return array[known] if array.size else array.astype(np.intp)


def _rectangle(index: Any, shape: tuple[int, int]) -> Checked:
    """The cells that NumPy would index with slices, and perhaps a number."""
    rows, columns = (np.broadcast_to(numbers, shape) for numbers in np.indices(shape, sparse=True))
    try:
        return _plain(np.stack([rows[index].ravel(), columns[index].ravel()], 1), np.int64)
    except IndexError as cause:
        raise OptionError(f"`cells` is no rectangle of a grid of shape {shape}: {cause}") from cause


def is_rectangle(value: object) -> bool:
    parts = value[:2] if isinstance(value, tuple) else [value]
    return any(isinstance(part, slice) or part is ... for part in parts)


def selection(value: Cells, shape: tuple[int, int]) -> Checked:
    """As `positions`, or the true cells of a boolean mask, or a rectangle."""
    if not _is_pair(value) and is_rectangle(value):
        return _rectangle(value, shape)
    value = cast(Positions, value)
    if isinstance(value, Set | Iterator) or _is_pair(value):
        return positions("cells", value)
    array = value if isinstance(value, np.ndarray) else _array("cells", value, OptionError)
    if not is_mask(array):
        _refuse_missing("cells", array)
        if array.shape == shape and shape[1] != 2:
            raise OptionError(
                f"`cells` has the grid's shape; a mask must be bool, not {array.dtype}"
            )
        return positions("cells", array if isinstance(value, list) else value)
    if array.shape != shape:
        raise OptionError(f"a mask must have the grid's shape {shape}, not {array.shape}")
    return _plain(np.argwhere(array), np.int64)
