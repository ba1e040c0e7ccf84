"""What the package adds to a search: the cost of a call, the delay of Ctrl-C, and Dask."""

import signal
import statistics
import timeit
from time import perf_counter

import numpy as np
from dask.distributed import Client
from peers import timed
from table import Table, duration

import rookpath
from rookpath import Grid

CALLS = [
    "tiny.route((0, 2), (2, 0))",
    "tiny.route((0, 2), (2, 0), turn_cost=3, facing='S')",
    "Grid.from_walls(walls_1000_by_1000)",
    "Grid.from_weights(weights_1000_by_1000)",
]

SIDE = 4096
MOMENTS = [0.01, 0.1, 0.3, 1, 2]
LONG_CALLS = [
    "weighted.route(near, far, diagonal=True, turn_cost=30)",
    "weighted.route(near, far, max_run=500)",
    "noise.route(near, far, turn_cost=7)",
    "noise.tradeoffs(near, far)",
    "weighted.field(goal=far, turn_cost=1)",
    "noise.field(goal=far, minimize='turns')",
    "noise.copy().prepare()",
    "weighted.batch([near] * 99, far)",
    "weighted.matrix([near, far] * 99)",
]


def overheads(table, rng):
    """Calls with next to nothing to search: the median of seven runs of many."""
    names = {
        "Grid": Grid,
        "tiny": Grid.from_walls([[0, 1, 0], [0, 0, 0], [0, 1, 0]]),
        "walls_1000_by_1000": rng.random((1000, 1000)) < 0.2,
        "weights_1000_by_1000": rng.uniform(1, 9, (1000, 1000)),
    }
    if eval(CALLS[1], names).cost != 10:
        raise SystemExit("the route is wrong")
    for call in CALLS:
        timer = timeit.Timer(call, globals=names)
        count, _ = timer.autorange()
        table.row(f"`{call}`", duration(statistics.median(timer.repeat(7, count)) / count))


def delay(call, names, moment):
    """The seconds from the signal to the exception, or None if the call ended before the signal."""
    # After a KeyboardInterrupt in the `eval` of a string, Python exits as if it were unhandled.
    code = compile(call, "call", "eval")
    began = perf_counter()
    try:
        signal.setitimer(signal.ITIMER_REAL, moment)
        eval(code, names)
        signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt:
        return perf_counter() - began - moment
    return None


def interrupts(table, rng):
    """Each long call gets the signal at several moments after it has begun."""
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    walls = rng.random((SIDE, SIDE)) < 0.2
    walls[[0, -1]] = walls[:, [0, -1]] = False
    names = {
        "noise": Grid.from_walls(walls),
        "weighted": Grid.from_weights(rng.integers(1, 10, (SIDE, SIDE))),
        "near": (0, SIDE // 8),
        "far": (SIDE - 1, SIDE - SIDE // 8),
    }
    delays = [delay(call, names, moment) for call in LONG_CALLS for moment in MOMENTS]
    delays = [seconds for seconds in delays if seconds is not None]
    table.row(f"Ctrl-C on {SIDE}², the longest of {len(delays)} delays", duration(max(delays)))


def cluster(table, rng, path):
    """Two workers of one thread each. The times include preparing, but not starting the cluster."""
    plain = Grid.load(path)
    free = ~plain.to_walls()
    weighted = Grid.from_weights(free * rng.integers(1, 10, free.shape))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with Client(n_workers=2, threads_per_worker=1, **local) as client:
        # The workers import rookpath on their first task.
        rookpath.dask.batch(client, plain, *rng.choice(np.argwhere(free), (2, 100)))
        for kind, grid, count, diagonal in [
            ("plain", plain, 100_000, False),
            ("weighted diagonal", weighted, 10_000, True),
        ]:
            ends = rng.choice(np.argwhere(free), (2, count))
            options = {"diagonal": diagonal, "turn_cost": 3}
            results = {
                "one thread": timed(grid.batch, *ends, threads=1, **options),
                "two threads": timed(grid.batch, *ends, threads=2, **options),
                "two Dask workers": timed(rookpath.dask.batch, client, grid, *ends, **options),
            }
            answers = [[routes.cost, routes.turns] for _, routes in results.values()]
            if not np.allclose(answers[0], answers[1:], rtol=1e-9):
                raise SystemExit("the batches' answers differ")
            for way, (seconds, _) in results.items():
                table.row(f"{count:,} {kind} pairs on {path.stem}, {way}", duration(seconds))


def report(path):
    table, rng = Table("Calls in Python", ["call", "time"]), np.random.default_rng(1)
    overheads(table, rng)
    interrupts(table, rng)
    cluster(table, rng, path)
