"""Threads that share a grid, and Ctrl-C."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rookpath import Grid


def test_searches_never_see_half_an_edit():
    grid = Grid.from_weights(np.ones((3, 60)))
    everywhere, done = np.ones(grid.shape, bool), threading.Event()

    def edit():
        while not done.is_set():
            for weight in (2, 1):
                grid.set_weight(everywhere, weight)
                grid.prepare()

    def search(_):
        costs = []
        while len(costs) < 200 or (len(set(costs)) < 2 and not editor.done()):
            costs.append(grid.route((0, 0), (2, 59)).cost)
            costs.append(grid.batch([(0, 0)] * 20, (2, 59), threads=1).cost.mean())
        return set(costs)

    with ThreadPoolExecutor(4) as pool:
        editor = pool.submit(edit)
        try:
            costs = set().union(*pool.map(search, range(3)))
        finally:
            done.set()
        editor.result()
    assert costs == {61, 122}


@pytest.mark.parametrize(
    "search",
    [
        lambda grid: grid.route((0, 0), (299, 399)),
        lambda grid: grid.tradeoffs((0, 0), (40, 40)),
        lambda grid: grid.field(goal=(0, 0)),
        lambda grid: grid.reachable((0, 0)),
        lambda grid: grid.flow((0, 0)),
        lambda grid: grid.batch((0, 0), (299, 399)),
        lambda grid: grid.matrix((0, 0), (299, 399)),
        lambda grid: grid.copy().prepare(minimize="length"),
    ],
)
def test_searches_release_the_gil(search):
    grid = Grid.from_weights(np.random.default_rng(1).integers(1, 9, (300, 400)))
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    other.start()
    # The other thread can now run only if this one gives the GIL up of its own accord.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.set()
        released = any((search(grid), ran)[1] for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert released


def test_a_batch_is_the_same_on_any_number_of_threads():
    rng = np.random.default_rng(2)
    grid = Grid.from_walls(rng.random((60, 90)) < 0.25)
    starts, goals = rng.choice(np.argwhere(~grid.to_walls()), (2, 3000))
    assert grid.batch(starts, goals, threads=1) == grid.batch(starts, goals, threads=3)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("call", ["batch(*cells)", "matrix(cells[0], cells[1, :20])"])
def test_ctrl_c_stops_hours_of_work(call):
    script = f"""
import signal, threading, numpy, rookpath
signal.signal(signal.SIGINT, signal.default_int_handler)
rng = numpy.random.default_rng(3)
grid = rookpath.Grid.from_weights(rng.integers(1, 9, (500, 500)))
cells = rng.integers(500, size=(2, 4_000_000, 2))
threading.Timer(0.5, print, ["busy"], dict(flush=True)).start()
try:
    grid.{call}
except KeyboardInterrupt:
    grid.block((0, 1))
    print("stopped", grid.route((0, 0), (1, 0)).steps)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"busy\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[0] == b"stopped 1\n"
        finally:
            child.kill()


class Interrupted(Exception):
    pass


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX timer")
@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.route((0, 0), (1499, 1499), max_run=16, diagonal=True, turn_cost=50),
        lambda grid: grid.tradeoffs((0, 0), (1499, 1499)),
        lambda grid: grid.field(goal=(0, 0), max_run=16, diagonal=True),
        lambda grid: grid.field(goal=(0, 0), max_run=16, diagonal=True, per_heading=True),
        lambda grid: grid.reachable((0, 0), max_run=16, diagonal=True),
        lambda grid: grid.flow((0, 0), diagonal=True, turn_cost=50),
        lambda grid: grid.prepare(minimize="length"),
        lambda grid: grid.batch((0, 0), [(1499, 1499)] * 2, max_run=16, diagonal=True),
        lambda grid: grid.matrix([(0, 0)] * 2, [(1499, 1499)] * 2, max_run=16, diagonal=True),
        lambda grid: grid.wires([(0, 0), (0, 5)], [(1499, 1499), (1499, 1495)], min_run=3),
    ],
)
def test_a_signal_handler_runs_during_one_long_search_and_can_stop_it(call):
    weights = np.random.default_rng(4).integers(0, 9, (1500, 1500))
    weights[:10, :10] = weights[-10:, -10:] = 1
    grid = Grid.from_weights(weights)
    expected, seen = grid.route((0, 0), (9, 9)), []

    def handler(*_):
        # Each run sets the timer for the next, so all three must come before the call returns.
        seen.append(grid.route((0, 0), (9, 9)))
        if len(seen) < 3:
            signal.setitimer(signal.ITIMER_REAL, 0.02)
        else:
            raise Interrupted

    before = signal.signal(signal.SIGALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        with pytest.raises(Interrupted):
            call(grid)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert seen == [expected] * 3
    assert grid.route((0, 0), (9, 9)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX timer")
def test_an_edit_while_preparing_leaves_nothing_stale():
    grid = Grid.from_walls(np.random.default_rng(5).random((700, 700)) < 0.2)
    edited = []

    def handler(*_):
        grid.unblock(np.ones(grid.shape, bool) & (np.arange(700) % 20 == 10))
        edited.append(Grid.from_walls(grid.to_walls()))

    before = signal.signal(signal.SIGALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        grid.prepare()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert grid.route((0, 10), (699, 130)) == edited[0].route((0, 10), (699, 130))
