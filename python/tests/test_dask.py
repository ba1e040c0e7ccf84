"""A cluster of worker processes on loopback."""

import asyncio
import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
import pytest
from distributed import Client, LocalCluster

import rookpath
from rookpath import Grid

RNG = np.random.default_rng(7)
GRID = Grid.from_weights(RNG.integers(0, 5, (40, 70)))
STARTS, GOALS = RNG.choice(np.argwhere(~GRID.to_walls()), (2, 500))
OPTIONS = {"diagonal": True, "turn_cost": 1.5, "facing": ["N", "SE"]}


@contextmanager
def cluster_of(workers):
    cluster = LocalCluster(
        n_workers=workers, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        yield client


@contextmanager
def worker_of(client):
    """A worker that nothing restarts: a cluster that closes during a restart can time out."""
    command = [sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address]
    command += ["--no-nanny", "--no-dashboard", "--nthreads=2", "--host=127.0.0.1"]
    with subprocess.Popen([*command, "--dashboard-address=127.0.0.1:0"]) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def client():
    with cluster_of(2) as client:
        yield client


def assert_equal_to_local(routes):
    local = GRID.batch(STARTS, GOALS, **OPTIONS)
    assert np.allclose(routes.cost, local.cost, rtol=1e-9) and np.isinf(local.cost).any()
    assert np.array_equal(routes.turns, local.turns)
    ends = [route and (route.start, route.end) for route in local]
    assert [route and (route.start, route.end) for route in routes] == ends


def test_each_worker_gets_and_prepares_the_grid_once(client):
    def count_calls():
        Grid.calls, decode, prepare = [], Grid._decode, Grid.prepare
        Grid._decode = lambda body: (Grid.calls.append("get"), decode(body))[1]
        Grid.prepare = lambda self, **how: (Grid.calls.append("prepare"), prepare(self, **how))[1]

    client.run(count_calls)
    assert_equal_to_local(rookpath.dask.batch(client, GRID, STARTS, GOALS, **OPTIONS))
    assert list(client.run(lambda: Grid.calls).values()) == [["get", "prepare"]] * 2


def test_an_asynchronous_client_is_refused_by_name(client):
    async def ask():
        async with Client(client.scheduler.address, asynchronous=True, set_as_default=False) as it:
            for call in (rookpath.dask.batch, rookpath.dask.matrix):
                with pytest.raises(TypeError, match="`client` is asynchronous"):
                    call(it, GRID, STARTS, GOALS)

    asyncio.run(ask())


def test_matrix(client):
    for points in [(STARTS[:90],), (STARTS[:3], GOALS), (tuple(STARTS[0]),), ([], GOALS)]:
        matrix = rookpath.dask.matrix(client, GRID, *points, **OPTIONS)
        local = GRID.matrix(*points, **OPTIONS)
        assert matrix.shape == local.shape and np.allclose(matrix, local, rtol=1e-9)


def test_few_pairs(client):
    assert len(rookpath.dask.batch(client, GRID, [], [])) == 0
    routes = rookpath.dask.batch(client, GRID, STARTS[0], GOALS[:3], facing=iter("N"))
    assert np.array_equal(routes.cost, GRID.batch(STARTS[0], GOALS[:3], facing="N").cost)


def test_errors_name_the_pair(client):
    grid = Grid.from_text("..###")
    starts = [(0, 2)] * 300 + [(0, 4)]
    with pytest.raises(rookpath.PositionError, match="pair 0: "):
        rookpath.dask.batch(client, grid, starts, (0, 0))
    # Only a worker comes upon this one.
    with pytest.raises(rookpath.PositionError, match="pair 300: ") as caught:
        rookpath.dask.batch(client, grid, starts, (0, 0), snap=1)
    assert caught.value.position == (0, 4)
    with pytest.raises(rookpath.PositionError, match=r"\(0, 2\) is blocked"):
        rookpath.dask.matrix(client, grid, starts)
    with pytest.raises(rookpath.KeywordError):
        rookpath.dask.matrix(client, grid, (0, 0), turncost=1)


@pytest.mark.parametrize("name", ["batch", "matrix"])
def test_an_option_is_refused_before_the_cluster_is_used(name):
    with pytest.raises(rookpath.OptionError, match=f"^{name} cannot obey `within`$"):
        getattr(rookpath.dask, name)(None, GRID, STARTS, GOALS, within=3)


@pytest.mark.parametrize("survivors", [1, 0])
def test_a_worker_lost_midway(survivors):
    def die_at_the_third_task():
        prepared, tasks = rookpath.dask._Job.prepared, itertools.count(1)
        rookpath.dask._Job.prepared = lambda job: os._exit(7) if next(tasks) == 3 else prepared(job)

    with ThreadPoolExecutor() as pool, cluster_of(0) as client, ExitStack() as workers:
        doomed = workers.enter_context(worker_of(client))
        client.wait_for_workers(1, timeout=120)
        client.run(die_at_the_third_task)
        if survivors:
            workers.enter_context(worker_of(client))
            client.wait_for_workers(2, timeout=120)
        routes = pool.submit(rookpath.dask.batch, client, GRID, STARTS, GOALS, **OPTIONS)
        assert doomed.wait(timeout=120) == 7
        if not survivors:
            # The cluster's only copy of the grid went with the worker.
            workers.enter_context(worker_of(client))
        assert_equal_to_local(routes.result(timeout=120))


def test_lanes_reversing_seconds_and_stations(client):
    grid, mover = GRID.copy(), {"reverse_cost": 2, "speed": 1.5, "turn_time": 1, "facing": "N"}
    grid.one_way(np.argwhere(np.ones((20, 70))), "E")
    grid.forbid_turns(STARTS[:200])
    routes, local = (
        rookpath.dask.batch(client, grid, STARTS, GOALS, **mover),
        grid.batch(STARTS, GOALS, **mover),
    )
    assert np.array_equal(routes.time, local.time)
    assert not np.array_equal(local.time, GRID.batch(STARTS, GOALS, **mover).time)
    assert any(route and "B" in route.commands for route in routes)
    stations = {"headings": ["W", None, ["N", "S"]] * 20, **mover}
    times = rookpath.dask.matrix(client, grid, GOALS[:60], **stations)
    assert np.array_equal(times, grid.matrix(GOALS[:60], **stations))
    assert not np.array_equal(times, grid.matrix(GOALS[:60], **mover))
