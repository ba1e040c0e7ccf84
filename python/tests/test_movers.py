"""Lanes, turning room, reversing, stops, seconds and poses."""

import itertools
import math

import numpy as np
import pytest
from oracle import NAMES, OFFSETS, Oracle, cases, random_cells

from rookpath import Grid, LimitError, MapError, OptionError, PositionError

LIMITS = ["max_turns", "min_run", "max_run", "max_bend"]


def restrict(rng, grid):
    """Makes random edits to the grid, and returns what they mean for the oracle."""
    closed, everywhere = set(), np.argwhere(np.ones(grid.shape))
    for edit in rng.choice(["close_exits", "one_way", "add_thin_walls"], 3):
        cells, heading = rng.choice(everywhere, 3), 2 * rng.integers(4)
        name, back = NAMES[heading], NAMES[heading ^ 4]
        getattr(grid, edit)(cells, name)
        for cell, ahead in zip(cells.tolist(), (cells + OFFSETS[heading]).tolist(), strict=True):
            closed.add((*cell, back if edit == "one_way" else name))
            if edit != "close_exits":
                closed.add((*ahead, back))
    no_turn = rng.choice(everywhere, 4)
    grid.forbid_turns(no_turn)
    return {"closed": closed, "no_turn": set(map(tuple, no_turn.tolist()))}


def test_questions_against_the_oracle():
    found = 0
    for rng, weights, grid, options in cases(31, 150, without=LIMITS):
        options["reverse_cost"] = [None, 1, 2.5][rng.integers(3)]
        oracle = Oracle(weights, **options, **restrict(rng, grid))
        start, *goals = map(tuple, random_cells(rng, weights, 5).tolist())
        best = [oracle.search([start]).get(goal) for goal in goals]
        assert [oracle.drive(route) for route in grid.batch(start, goals, **options)] == best
        assert oracle.drive(grid.flow(goals[0], **options).route(start)) == best[0]
        values = [math.inf if rank is None else rank[0] for rank in best]
        assert np.allclose(grid.matrix([start], goals, **options)[0], values)
        assert np.allclose([grid.field(start=start, **options)[goal] for goal in goals], values)
        assert np.allclose(grid.field(goal=goals[0], **options)[start], values[0])
        found += sum(rank is not None for rank in best)
    assert 200 < found < 550


def test_stops_against_the_oracle():
    found = 0
    for rng, weights, grid, options in cases(32, 30, without=LIMITS):
        options["reverse_cost"] = [None, 2][rng.integers(2)]
        ground = restrict(rng, grid)
        start, goal, *via = map(tuple, random_cells(rng, weights, 5).tolist())
        facing = [None, ["N"], ["E", "W"]]
        oracles = [
            Oracle(weights, via=cells, via_facing=headings, **options, **ground)
            for order in itertools.permutations(zip(via, facing, strict=True))
            for cells, headings in [zip(*order, strict=True)]
        ]
        best = [oracle.best([start], [goal]) for oracle in oracles]
        for any_order, rank in [(False, best[0]), (True, min(filter(None, best), default=None))]:
            route = grid.route(
                start, goal, via=via, via_facing=facing, any_order=any_order, **options
            )
            assert oracles[0].drive(route) == rank
            found += route is not None
    assert found > 15


def typed(rows, **edits):
    grid = Grid.from_text(rows.replace("/", "\n"))
    for edit, arguments in edits.items():
        getattr(grid, edit)(*arguments)
    return grid


def test_examples():
    lane = typed("B...A/.###./.....", one_way=([(0, 1), (0, 2), (0, 3)], "E")).route()
    assert (lane.steps, lane.turns) == (8, 2)
    wall = typed("A./.B", add_thin_walls=((0, 0), "E"))
    assert (wall.route(cut_corners=True).steps, wall.route(diagonal=True).turns) == (1, 2)
    dock = typed("#A#/#.#/..B", forbid_turns=([(0, 1), (1, 1)],))
    assert dock.route(facing="N") is None
    backed = dock.route(facing="N", reverse_cost=2, turn_cost=1)
    assert (backed.commands, backed.cost) == ("B2 R F1", 6)
    picks = typed("A......B").route(via=[(0, 5), (0, 2)], any_order=True)
    assert (picks.commands, picks.stops) == ("F2 P F3 P F2", [1, 0])
    jog = typed("A........../.........../..........B")
    assert jog.route(facing="E", end_facing="E", centre=True).commands == "F5 R F2 L F5"
    large = typed("A.#../...../...../..#..").with_size(2).route(goal=(0, 3))
    assert (large.steps, large.turns) == (5, 2)


def test_edits_can_be_undone():
    grid = typed("A../..B", one_way=((0, 1), "W"), forbid_turns=((0, 2),))
    assert (grid.count_closed_steps(), grid.closed_exits((0, 0))) == (2, ["E"])
    assert grid != typed("A../..B")
    grid.open_exits(np.ones(grid.shape, bool))
    grid.allow_turns((0, 2))
    assert grid == typed("A../..B")


def test_only_set_weight_frees_a_wall():
    grid = typed("A#B", scale_weights=(np.ones((1, 3), bool), 2.5))
    assert grid.to_weights().tolist() == [[2.5, math.inf, 2.5]]
    assert grid.with_wall_cost(2, 1).to_weights().tolist() == [[5, math.inf, 5]]
    grid.set_weight((0, 1), 3)
    grid.unblock((0, 2))
    assert grid.to_weights().tolist() == [[2.5, 3, 1]]


def test_turning_room():
    grid = Grid.from_walls(np.zeros((4, 5))).with_turn_clearance(1)
    assert grid.count_no_turn_cells() == 14 and grid.allows_turns((1, 1))
    assert grid.route((0, 0), (3, 4)) is None


def test_seconds():
    grid, mover = typed("A../..B"), {"speed": 2, "turn_time": 3}
    assert (grid.route(**mover).time, grid.route().time) == (4.5, None)
    assert grid.batch((0, 0), [(1, 2), (0, 1)], **mover).time.tolist() == [4.5, 0.5]
    assert grid.field(**mover)[0, 0] == grid.matrix([(0, 0), (1, 2)], **mover)[0, 1] == 4.5
    assert grid.reachable(within=0.5, **mover)[1].tolist() == [0, 0.5, 0.5]


def test_poses():
    grid = typed("#A#/#.#/..B", set_frame=(0.5, (1, 0, 0)))
    poses = grid.poses(grid.route(facing="N", reverse_cost=1, turn_cost=1))
    north = math.pi / 2
    assert np.allclose(
        poses, [(1.75, 1.25, north), (1.75, 0.25, north), (1.75, 0.25, 0), (2.25, 0.25, 0)]
    )


def test_the_headings_of_stations():
    times = typed("A.B").matrix([(0, 0), (0, 2)], headings=["W", None], turn_cost=1)
    assert times.tolist() == [[0, 4], [2, 0]]


@pytest.mark.filterwarnings("ignore:grey 205")
def test_masks_free_no_wall(data):
    folder = data / "ros"
    depot = Grid.load(folder / "nav2_depot/depot.yaml")
    slow = depot.with_speed_mask(folder / "nav2_depot_speed/depot_speed.yaml")
    assert np.array_equal(slow.to_walls(), depot.to_walls()) and slow.weighted


def test_a_keep_out_mask(root):
    grid = Grid.from_walls(np.zeros((100, 160)))
    grid.set_frame(0.1)
    depot = root / "examples/depot.yaml"
    assert grid.with_keep_out(depot) == Grid.load(depot)
    with pytest.raises(FileNotFoundError, match=r"none\.yaml"):
        grid.with_keep_out("none.yaml")


@pytest.mark.parametrize(
    ("error", "words", "call"),
    [
        (OptionError, "NE", lambda grid: grid.one_way((0, 0), "NE")),
        (PositionError, "outside", lambda grid: grid.forbid_turns((5, 0))),
        (PositionError, "stop.*blocked", lambda grid: grid.route(via=[(0, 1)])),
        (LimitError, "16", lambda grid: grid.route(via=[(0, 0)] * 17, any_order=True)),
        (OptionError, "via_facing", lambda grid: grid.route(via=[(0, 0)], via_facing=["N", "S"])),
        (OptionError, "min_run", lambda grid: grid.route(reverse_cost=2, min_run=2)),
        (OptionError, "speed", lambda grid: grid.route(turn_time=1)),
        (OptionError, "headings", lambda grid: grid.matrix([(0, 0)], headings=["N", "S"])),
        (MapError, "resolution", lambda grid: grid.poses(grid.route())),
        (MapError, "resolution", lambda grid: grid.with_keep_out("none.yaml")),
    ],
)
def test_refusals(error, words, call):
    with pytest.raises(error, match=words):
        call(typed("A#B/..."))


def test_slices_are_a_rectangle():
    s = np.s_
    for cells in [s[1:3, 2:], s[2, :], s[::2, 1], s[3:1, :], s[-1, :9], s[1:3], s[..., 3]]:
        grid, weights = Grid.from_walls(np.zeros((4, 5))), np.ones((4, 5))
        weights[cells] = np.arange(2, 22).reshape(4, 5)[cells]
        grid.set_weight(cells, weights[cells])
        assert np.array_equal(grid.to_weights(), weights)
    with pytest.raises(OptionError, match="index 4 is out of bounds"):
        grid.one_way(s[4, :], "E")
    with pytest.raises(OptionError, match="no rectangle"):
        grid.block(np.s_[:, :, :])
