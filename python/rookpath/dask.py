"""`Grid.batch` and `Grid.matrix` on a ``dask.distributed`` cluster.

Install ``rookpath[dask]`` here and on the workers. The grid goes to each worker once and is
prepared there once. Dask does the scheduling, and repeats the work of a worker that is lost.
"""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import HeadingSets, Places, Positions, positions, stations
from ._grid import Grid
from ._options import BatchOptions, MeasureOptions
from ._results import Routes, wrap_routes

if TYPE_CHECKING:
    from distributed import Client
    from typing_extensions import Unpack

__all__ = ["batch", "matrix"]

_T = TypeVar("_T")

# Enough to even out the load and to lose little with a worker.
_TASKS_PER_THREAD = 16
# Keeps one task's result small.
_MOST_PER_TASK = 50_000


def batch(
    client: Client,
    grid: Grid,
    starts: Positions,
    goals: Positions,
    **options: Unpack[BatchOptions],
) -> Routes:
    """As `Grid.batch`, and equal to it on the objective's two measures."""
    job = _Job(grid, options)
    sources, targets = positions("starts", starts), positions("goals", goals)
    count = _core.check_batch(job.grid._native, sources, targets, job.options)
    pairs = np.stack([np.broadcast_to(ends, (count, 2)) for ends in (sources, targets)])
    parts = [(rows.start, pairs[:, rows].astype(np.uint16)) for rows in _split(client, count)]
    answers = _run(client, _rookpath_batch, job, parts)
    return wrap_routes(_core.Routes.join([part._native for part in answers]), grid._backdrop())


def matrix(
    client: Client,
    grid: Grid,
    points: Positions,
    targets: Positions | None = None,
    *,
    headings: HeadingSets = None,
    target_headings: HeadingSets = None,
    **options: Unpack[MeasureOptions],
) -> NDArray[np.float64]:
    """As `Grid.matrix`."""
    (cells, sets), columns = stations(points, targets, headings, target_headings)
    job, none = _Job(grid, options, columns), (positions("points", []), None)
    # With no columns or no rows nothing is searched, so bad input is raised here and at once.
    count = len(_core.matrix(job.grid._native, (cells, sets), none, 1, job.options))
    no_rows = _core.matrix(job.grid._native, none, job.targets, 1, job.options)
    cells = np.reshape(cells, (-1, 2))
    parts = [(cells[rows], sets and sets[rows]) for rows in _split(client, count)]
    return np.concatenate([no_rows, *_run(client, _rookpath_matrix, job, parts)])


class _Job:
    """What all tasks of one call share. Dask keeps one on each worker."""

    def __init__(
        self, grid: Grid, options: Mapping[str, Any], targets: Places = ((0, 0), None)
    ) -> None:
        if not isinstance(grid, Grid):
            raise TypeError(f"`grid` must be a Grid, not {type(grid).__name__}")
        # A copy, since workers that are threads of this process would prepare the caller's own.
        self.grid = Grid._of(grid._native.copy())
        self.options: dict[str, Any] = {
            name: list(value) if isinstance(value, Iterator) else value
            for name, value in options.items()
        }
        self.targets = targets
        self._lock = threading.Lock()
        self._prepared = False

    def prepared(self) -> _core.Grid:
        with self._lock:
            if not self._prepared:
                # The searches can do without it.
                with contextlib.suppress(MemoryError):
                    self.grid.prepare(**self.options)
                self._prepared = True
        return self.grid._native

    def __reduce__(self) -> tuple[type[_Job], tuple[object, ...]]:
        return _Job, (self.grid, self.options, self.targets)


def _split(client: Client, count: int) -> list[slice]:
    if not hasattr(client, "submit"):
        raise TypeError(f"`client` must be a distributed.Client, not {type(client).__name__}")
    if getattr(client, "asynchronous", False):
        raise TypeError(
            "`client` is asynchronous, and this call waits for its answer; use a Client made "
            "without `asynchronous=True`, from `asyncio.to_thread` if a loop must go on"
        )
    threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
    # A cluster that scales on demand has no workers until it has tasks.
    tasks = _TASKS_PER_THREAD * (threads or 16)
    size = min(count // tasks + 1, _MOST_PER_TASK)
    return [slice(first, first + size) for first in range(0, count, size)]


def _run(client: Client, task: Callable[..., _T], job: _Job, parts: list[Any]) -> list[_T]:
    if not parts:
        return []
    # Scattered data is gone with the workers that hold it. A task's result can be made again.
    shared = client.submit(_rookpath_grid, job, pure=False)
    futures = client.map(task, parts, job=shared, pure=False)
    try:
        return list(client.gather(futures))  # type: ignore[no-untyped-call]
    except BaseException:
        # The traceback holds the futures, so the cluster would work on after Ctrl-C.
        client.cancel([shared, *futures])  # type: ignore[no-untyped-call]
        raise


# Dask's dashboard shows tasks by these names.


def _rookpath_grid(job: _Job) -> _Job:
    return job


def _rookpath_batch(part: tuple[int, NDArray[np.uint16]], job: _Job) -> Routes:
    first, (starts, goals) = part
    ends = positions("starts", starts), positions("goals", goals)
    return wrap_routes(_core.batch(job.prepared(), *ends, 1, first, job.options), None)


def _rookpath_matrix(points: Places, job: _Job) -> NDArray[np.float64]:
    ends = [(positions("points", cells), sets) for cells, sets in (points, job.targets)]
    return _core.matrix(job.prepared(), ends[0], ends[1], 1, job.options)
