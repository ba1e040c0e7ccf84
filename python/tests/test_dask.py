"""A cluster of worker processes on loopback."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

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
def two_workers():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def client():
    with two_workers() as client:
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


@pytest.mark.parametrize("losses", [1, 2])
def test_workers_lost_midway(tmp_path, losses):
    def die_at_the_fifth_task(folder, dask_worker):
        prepared, tasks = rookpath.dask._Job.prepared, iter(range(10**6))

        def doomed(job):
            if next(tasks) == 4:
                Path(folder, dask_worker.id).touch()
                os._exit(1)
            return prepared(job)

        rookpath.dask._Job.prepared = doomed

    with ThreadPoolExecutor() as pool, two_workers() as client:
        client.run(die_at_the_fifth_task, str(tmp_path), workers=list(client.nthreads())[:losses])
        routes = pool.submit(rookpath.dask.batch, client, GRID, STARTS, GOALS, **OPTIONS)
        while len(list(tmp_path.iterdir())) < losses and not routes.done():
            time.sleep(0.05)
        # Dask does not always restart a worker. With both lost, the grid is gone from the cluster.
        if losses == 2:
            client.cluster.scale(3)
        assert_equal_to_local(routes.result(timeout=120))
    assert len(list(tmp_path.iterdir())) == losses
