"""Flows, and the movers that follow them."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from oracle import NAMES, Oracle, cases, random_cells

from rookpath import Grid

REFUSED = ("max_turns", "min_run", "max_run", "max_bend")


def test_routes_against_the_oracle():
    found = 0
    for rng, weights, grid, options in cases(40, 60, REFUSED):
        goals, within = random_cells(rng, weights, 2), rng.choice([2, 5, np.inf])
        flow = grid.flow(goals, within=within, **options)
        for start in random_cells(rng, weights, 4):
            facing = [None, ["N"], ["E", "S"]][rng.integers(3)]
            oracle = Oracle(weights, **{**options, "facing": facing or options.get("facing")})
            best = oracle.best([start], goals)
            best = best if best and best[0] <= within else None
            assert oracle.drive(flow.route(start, facing)) == best
            found += best is not None
    assert 100 < found < 240


def measures_of(oracle, track):
    """The two measures of a mover's cells and headings, with the turns that it needs at the end."""

    def bend(allowed, heading):
        angles = [abs(NAMES.index(name) - NAMES.index(heading)) for name in allowed or [heading]]
        return min(min(angle, 8 - angle) for angle in angles) // oracle.notch

    (cell, heading), turns, length, cost = track[0], 0, 0, 0
    for following, toward in track[1:]:
        turns += bend([heading] if heading else oracle.facing, toward)
        cell, stride = oracle.step(cell, NAMES.index(toward))
        assert cell == following
        heading, length, cost = toward, length + stride, cost + stride * oracle.weights[cell]
    turns += bend(oracle.end_facing, heading)
    return oracle.rank(turns, length, cost + turns * oracle.turn_cost)


def test_movers_that_pass_their_headings_back_drive_best_routes():
    for rng, weights, grid, options in cases(41, 60, REFUSED):
        goal, cells = random_cells(rng, weights, 1), random_cells(rng, weights, 5)
        flow, facing = grid.flow(goal, **options), ["", "", "N", "E", "W"]
        tracks = [[] for _ in cells]
        for _ in range(weights.size):
            for track, cell, heading in zip(tracks, cells.tolist(), facing, strict=True):
                if track[-1:] != [(tuple(cell), heading)]:
                    track.append((tuple(cell), heading))
            cells, facing = flow.next(cells, facing)
        for track, cell in zip(tracks, cells, strict=True):
            start, heading = track[0]
            own = {"facing": [heading]} if heading else {}
            oracle = Oracle(weights, **{**options, **own})
            best = oracle.best([start], goal)
            if best is None or np.array_equal(start, goal[0]):
                assert len(track) == 1
            else:
                assert np.array_equal(cell, goal[0]) and measures_of(oracle, track) == best


def test_one_mover():
    flow = Grid.from_text("..\n#B").flow(diagonal=True)
    cell, facing = flow.next((0, 0))
    assert (cell.tolist(), facing, type(facing)) == ([0, 1], "E", str)
    cell, facing = flow.next(cell, facing)
    assert (cell.tolist(), facing) == ([1, 1], "S")
    assert flow.next(cell, "nw")[1] == "NW" and flow.next(cell)[1] == ""
    assert flow.route((0, 0), "") == flow.route([0, 0]) != flow.route((0, 0), "N")
    assert [part.shape for part in flow.next([(0, 0)])] == [(1, 2), (1,)]


def test_movers_with_no_next_step_stay():
    flow = Grid.from_text(".#B...").flow(within=2)
    cells = np.array([(0, column) for column in range(6)])
    moved, facing = flow.next(cells, ["N", "S", None, "E", "", "E"])
    assert moved[:, 1].tolist() == [0, 1, 2, 2, 3, 5] and cells[:, 1].tolist() == list(range(6))
    assert facing.tolist() == ["N", "S", "", "W", "W", "E"] and facing.dtype == "U2"
    for nobody in (None, "N", [], facing[:0]):
        assert [part.shape for part in flow.next([], nobody)] == [(0, 2), (0,)]


def test_spellings_of_headings():
    flow, names = Grid.from_text("B").flow(diagonal=True), ["N", "", "SW"]
    array = np.array(names)
    for facing in [
        ("n", None, "sw"),
        iter(names),
        list(array),
        array.astype("U9"),
        array.astype(array.dtype.newbyteorder()),
        array[::-1].copy()[::-1],
        np.array(["N", None, "SW"]),
        np.ma.array(["N", "E", "SW"], mask=[0, 1, 0]),
    ]:
        assert flow.next([(0, 0)] * 3, facing)[1].tolist() == names
    for facing in ("E", np.str_("E"), np.array("E"), np.broadcast_to("E", 3)):
        assert flow.next([(0, 0)] * 3, facing)[1].tolist() == ["E"] * 3


def test_snap_moves_the_goal_and_the_start_of_a_route():
    route = Grid.from_text("#...#").flow((0, 4), snap=1).route((0, 0))
    assert (route.start, route.end) == ((0, 1), (0, 3))


def test_a_flow_keeps_the_grid_as_it_was():
    grid = Grid.from_text("A..B")
    flow = grid.flow()
    grid.block((0, 1))
    assert grid.route() is None and grid.flow().route((0, 0)) is None
    del grid
    assert flow.route((0, 0)).steps == 3 and flow.next((0, 0))[0].tolist() == [0, 1]


def test_threads_share_a_flow():
    grid = Grid.from_weights(np.random.default_rng(42).integers(1, 9, (60, 90)))
    flow, cells = grid.flow((0, 0), turn_cost=2), np.argwhere(~grid.to_walls())

    def follow(_):
        return [part.tolist() for part in flow.next(*flow.next(cells))], flow.route((59, 89))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(follow, range(8))) == [follow(0)] * 8


def test_a_flow_can_be_copied_and_not_pickled():
    flow = Grid.from_text("A.B").flow()
    assert copy.copy(flow) is copy.deepcopy(flow) is flow
    assert repr(flow) == "<Flow shape=(1, 3)>"
    with pytest.raises(TypeError, match="a Flow cannot be pickled; pickle its Grid"):
        pickle.dumps(flow)
