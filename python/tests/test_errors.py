"""Bad input raises the right class, with the cause and the place in Python's terms."""

import math
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import rookpath
from rookpath import Grid, KeywordError, LimitError, MapError, OptionError, PositionError

GRID = Grid.from_text("..#..\n.....")
A, B = (0, 0), (1, 4)
FLOW = GRID.flow(B)


def route(**options):
    return GRID.route(A, B, **options)


CASES = [
    (lambda: GRID.route((-1, 0), B), PositionError, "`start`: the position (-1, 0) is outside"),
    (lambda: GRID.route(A, (4, 1)), PositionError, "`goal`: the position (4, 1) is outside"),
    (lambda: GRID.route(A, [B, (0, 2**32)]), PositionError, "`goal[1]`"),
    (lambda: GRID.route(A, (2**70, 0)), PositionError, "outside every grid"),
    (lambda: GRID.route(A, [B, (2**70, 0)]), PositionError, "outside every grid"),
    (lambda: GRID.route(A, np.full((1, 2), 2**64 - 1, np.uint64)), PositionError, "every grid"),
    (
        lambda: GRID.route((0, 2), B),
        PositionError,
        "(0, 2) is blocked; the nearest free cell is (0, 1)",
    ),
    (lambda: GRID.batch([A, B, (0, 2)], A), PositionError, "pair 2: the start (0, 2) is blocked"),
    (lambda: GRID.batch([A, (0, 5)], A), PositionError, "`starts[1]`"),
    (lambda: GRID.matrix([A, (0, 2)]), PositionError, "`points[1]`: the point (0, 2) is blocked"),
    (lambda: GRID.route(A, (4, 1)), PositionError, "outside a grid of shape (2, 5)"),
    (lambda: GRID.block(np.nonzero(np.eye(2))), OptionError, "tuple of two arrays"),
    (lambda: GRID.block(np.ones((2, 5), int)), OptionError, "a mask must be bool"),
    (lambda: GRID.field(goal=(0, -1)), PositionError, "(0, -1) is outside"),
    (lambda: GRID.unblock((-1, -1)), PositionError, "(-1, -1) is outside"),
    (lambda: GRID.route(), OptionError, "marks no start"),
    (lambda: Grid.from_text("A.B").route([]), OptionError, "the list for `start` is empty"),
    (lambda: GRID.route((0, 0, 0), B), OptionError, "(2,) or (n, 2), not (3,)"),
    (lambda: GRID.route([A, (1,)], B), OptionError, "`start` is ragged"),
    (lambda: GRID.block(np.nonzero(np.eye(3))), OptionError, "np.argwhere"),
    (lambda: GRID.block(np.ones((5, 2), bool)), OptionError, "the grid's shape (2, 5)"),
    (lambda: GRID.set_weight([A, B], [1, 2, 3]), OptionError, "one number or 2"),
    (lambda: GRID.is_free([A, B]), OptionError, "one (row, column)"),
    (lambda: GRID.batch([A] * 2, [B] * 3), OptionError, "has 2 positions and `goals` has 3"),
    (lambda: GRID.route((0.0, 1.0), B), TypeError, "integers, not float64"),
    (lambda: GRID.route((True, False), B), TypeError, "integers, not bool"),
    (lambda: GRID.route({1, 0}, B), TypeError, "a set has no order"),
    (lambda: GRID.route(np.ma.array([A, B], mask=[A, B]), B), OptionError, "masked positions"),
    (lambda: GRID.route("0,0", B), TypeError, "not str"),
    (lambda: GRID.route(0, 1), TypeError, "(row, column) pair"),
    (lambda: GRID.batch(None, B), TypeError, "not NoneType"),
    (lambda: GRID.set_weight(A, None), TypeError, "not NoneType"),
    (lambda: GRID.draw([route()]), TypeError, "draw(*routes)"),
    (lambda: Grid([[0]]), TypeError, "from_walls"),
    (lambda: Grid.from_walls(np.zeros((2, 3, 4))), MapError, "shape (2, 3, 4)"),
    (lambda: Grid.from_walls([0, 1]), MapError, "two dimensions"),
    (lambda: Grid.from_weights([[1, 2], [3]]), MapError, "ragged"),
    (lambda: Grid.from_walls([]), MapError, "no cells"),
    (lambda: Grid.from_weights(np.zeros((3, 0))), MapError, "no cells"),
    (lambda: Grid.from_walls(["#.", ".."]), TypeError, "from_text"),
    (lambda: Grid.from_walls(None), TypeError, "not NoneType"),
    (lambda: Grid.from_walls([[0, None]]), TypeError, "not NoneType"),
    (lambda: Grid.from_weights([[1j]]), TypeError, "real numbers"),
    (lambda: Grid.from_walls(np.broadcast_to(0, (65536, 65536))), LimitError, "268435456 cells"),
    (lambda: Grid.from_weights(np.broadcast_to(1, (1, 2**40))), LimitError, "65536 cells a side"),
    (lambda: Grid.from_weights([[1, 1, 2e6]]), LimitError, "at (0, 2)"),
    (lambda: Grid.from_weights([[10**400]]), LimitError, "does not fit"),
    (lambda: Grid.from_text("A..\n.?B"), MapError, "line 2, column 2"),
    (lambda: Grid.from_text("A.\ud800"), MapError, "line 1"),
    (lambda: Grid.from_text(""), MapError, "empty"),
    (lambda: Grid.from_text("0,7,2\n5,0,0"), MapError, "`values='walls'`"),
    (lambda: Grid.from_text(b"A.B"), TypeError, "`text` must be a string"),
    (lambda: Grid.from_text("A.B", invert=True), OptionError, "`invert` is for an image"),
    (lambda: Grid.from_text("A.B", threshold=256), OptionError, "from 0 to 255"),
    (lambda: Grid.from_text("A.B", weight={"ab": 2}), OptionError, "not one character"),
    (lambda: Grid.from_text("A.B", weight="~=2"), TypeError, "a dict"),
    (lambda: Grid.from_text("A.B", treshold=1), KeywordError, "`treshold` is no option"),
    (lambda: Grid.load(3), TypeError, "PathLike"),
    (lambda: route(clearance=1), KeywordError, "`with_clearance` makes a grid for that"),
    (lambda: route(world=True), KeywordError, "`to_cell`"),
    (lambda: route(turncost=None), KeywordError, "`turncost` is no option; the options are"),
    (lambda: route(minimize="time"), OptionError, "cost, turns or length"),
    (lambda: route(minimize="turns", turn_cost=1), OptionError, "`minimize='cost'` only"),
    (lambda: route(turn_cost=math.nan), OptionError, "`turn_cost` must be from 0"),
    (lambda: route(turn_cost=10**400), OptionError, "does not fit"),
    (lambda: route(turn_cost="2"), TypeError, "`turn_cost` must be a number, not str"),
    (lambda: route(facing="up"), OptionError, "no heading"),
    (lambda: route(facing=[]), OptionError, "at least one heading"),
    (lambda: route(end_facing="NE"), OptionError, "`end_facing='NE'` needs `diagonal`"),
    (lambda: route(facing=0), TypeError, "a string or a list"),
    (lambda: route(diagonal="no"), TypeError, "True or False"),
    (lambda: route(max_turns=-1), OptionError, "0 or more, not -1"),
    (lambda: route(max_turns=1.5), TypeError, "an integer"),
    (lambda: route(min_run=math.nan), OptionError, "0 or more"),
    (lambda: route(max_bend=45), OptionError, "`max_bend=45` needs"),
    (lambda: GRID.tradeoffs(A, B, turn_cost=1), OptionError, "cannot obey `turn_cost`"),
    (lambda: GRID.field(start=A, goal=B), OptionError, "not both"),
    (lambda: GRID.matrix([], closest=True), OptionError, "cannot obey `closest`"),
    (lambda: GRID.batch([], [], within=1), OptionError, "batch cannot obey `within`"),
    (lambda: GRID.field(goal=B, within=-1), OptionError, "`within` must be 0 or more, not -1"),
    (lambda: GRID.reachable(A, within=math.nan), OptionError, "`within` must be 0 or more"),
    (lambda: GRID.reachable(A, within="3"), TypeError, "`within` must be a number"),
    (lambda: GRID.reachable((0, 2), within=1), PositionError, "the start (0, 2) is blocked"),
    (lambda: GRID.reachable(within=1), OptionError, "marks no start"),
    (lambda: GRID.flow(), OptionError, "marks no goal"),
    (lambda: GRID.flow((0, 2)), PositionError, "the goal (0, 2) is blocked"),
    (lambda: FLOW.next({A, B}), TypeError, "`cells` is a set, which has no order"),
    (lambda: rookpath.Flow(), TypeError, "`Grid.flow`"),
    (lambda: FLOW.route((0, 2)), PositionError, "the start (0, 2) is blocked"),
    (lambda: FLOW.route((-1, 0)), PositionError, "`start`: the position (-1, 0) is outside"),
    (lambda: FLOW.route([A, B]), OptionError, "one (row, column)"),
    (lambda: FLOW.route(A, "NE"), OptionError, "`facing='NE'` needs `diagonal`"),
    (lambda: FLOW.next([A, (2, 0)]), PositionError, "`cells[1]`: the position (2, 0) is outside"),
    (lambda: FLOW.next([A, B], ["N", "NE"]), OptionError, "mover 1: `facing='NE'` needs"),
    (lambda: FLOW.next([A, B], ["N"]), OptionError, "each position, which makes 2, not 1"),
    (lambda: FLOW.next(A, np.array(["N", "E"])), OptionError, "which makes 1, not 2"),
    (lambda: FLOW.next(A, "N,E"), OptionError, '`facing`: "N,E" is no heading'),
    (lambda: FLOW.next([A, B], np.array(["N", "NEE"])), OptionError, '`facing[1]`: "NEE" is no'),
    (lambda: FLOW.next([A], np.array(["\ud800"])), OptionError, "is no heading"),
    (lambda: FLOW.next([A], np.array([["N"]])), OptionError, "shape (n,), not (1, 1)"),
    (lambda: FLOW.next([A], np.uint32([78])), TypeError, "`facing[0]` must be a string or None"),
    (lambda: FLOW.next([A, B], {"N", "E"}), TypeError, "a list of them, not set"),
    (lambda: FLOW.next(A, 0), TypeError, "a list of them, not int"),
    (lambda: GRID.batch([], [], max_run=0), OptionError, "at least 1"),
    (lambda: GRID.batch(A, B, threads=-1), OptionError, "`threads` must be 0 or more"),
    (lambda: GRID.with_clearance(-1), OptionError, "from 0 to"),
    (lambda: GRID.with_clearance(1, "round"), OptionError, "disc or square"),
    (lambda: GRID.to_cell(0, 0), MapError, "no resolution"),
    (lambda: GRID.set_frame(0), OptionError, "positive"),
    (lambda: GRID.set_frame(1, (0, 0)), OptionError, "(x, y, yaw)"),
]


@pytest.mark.parametrize(("call", "kind", "words"), CASES, ids=[case[2] for case in CASES])
def test_bad_input(call, kind, words):
    with pytest.raises(kind, match=re.escape(words)) as caught:
        call()
    assert caught.type is kind


def test_errors_survive_pickling_with_their_cells():
    with pytest.raises(PositionError) as caught:
        GRID.route(A, (0, 2))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.position, error.nearest) == (str(caught.value), (0, 2), (0, 1))
    assert isinstance(error, rookpath.Error) and isinstance(error, ValueError)


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        Grid.load(tmp_path / "nowhere.map")
    assert caught.value.filename == str(tmp_path / "nowhere.map")
    with pytest.raises(OSError, match=re.escape(tmp_path.name)):
        Grid.load(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_running_out_of_memory_is_an_exception():
    script = """
import resource, numpy, rookpath
grid = rookpath.Grid.from_walls(numpy.zeros((8192, 8192), bool))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20),) * 2)
points = numpy.zeros((20000, 2), int)
for call in grid.to_weights, lambda: grid.field(goal=(0, 0)), lambda: grid.matrix(points):
    try:
        call()
    except MemoryError:
        print(grid.route((0, 0), (5, 5)).steps)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"10"] * 3
