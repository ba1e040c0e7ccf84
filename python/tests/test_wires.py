"""`Grid.wires`. The library's tests have the rules of a layout, and these what Python adds."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rookpath import Grid, OptionError, PositionError, Routes

OPEN = Grid.from_walls(np.zeros((3, 5)))
STARTS, GOALS = [(1, 0), (0, 3)], [(1, 4), (2, 3)]


def test_a_layout_is_routes_with_crossings():
    layout = OPEN.wires(STARTS, GOALS, ids=["across", 7], crossing_cost=2.5)
    assert [route.waypoints.tolist() for route in layout] == [[[1, 0], [1, 4]], [[0, 3], [2, 3]]]
    assert (layout.crossings.tolist(), layout.cost.tolist(), layout.total) == ([1, 1], [4, 2], 8.5)
    assert (layout.ids, type(layout[:1])) == (["across", "7"], Routes)
    assert repr(layout) == "<Layout wires=2 unrouted=0 crossings=1 total=8.5>"
    with pytest.raises(ValueError, match="read-only"):
        layout.crossings[0] = 0


def test_an_unrouted_wire_is_none():
    layout = OPEN.wires(STARTS, GOALS, no_crossings=True)
    assert (layout[0], layout.steps.tolist(), layout.ids) == (None, [np.inf, 2], ["0", "1"])


def test_headings_are_one_for_each_wire_or_one_for_all():
    def commands(**headings):
        return [route.commands for route in OPEN.wires(STARTS, GOALS, **headings)]

    assert commands(facing=["N", "E"]) == ["R F4", "R F2"]
    assert commands(facing=np.array(["N", ""]), end_facing=[None, ["N", "E"]]) == ["R F4", "F2 L"]
    assert commands(facing="E") == ["F4", "R F2"]


def test_every_option_is_obeyed():
    grid, ports = Grid.from_text("#......\n......."), {"facing": "E", "end_facing": "E"}
    for spelling in ("centre", "center"):
        assert grid.wires((1, 0), (0, 6), **ports, **{spelling: True})[0].commands == "F3 L F1 R F3"
    assert grid.wires((1, 0), (0, 6), **ports, turn_cost=3).total == 13
    assert grid.wires((1, 0), (0, 6), min_run=2)[0] is None
    assert grid.wires((0, 0), (0, 6), snap=1)[0].start == (0, 1)
    assert len(grid.wires([], [])) == 0


def test_it_gives_the_layout_of_the_command_line(root):
    files = [root / "examples/boxes.txt", root / "examples/wires.csv"]
    command = [sys.executable, "-m", "rookpath", "wires", *files, "--turn-cost=3", "--format=json"]
    expected = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    rows = np.genfromtxt(files[1], delimiter=",", names=True, dtype=None, encoding="utf-8")
    ends = [np.column_stack([rows[f"{end}_y"], rows[f"{end}_x"]]) for end in ("from", "to")]
    headings = {name: rows[name] for name in ("facing", "end_facing")}
    layout = Grid.load(files[0]).wires(*ends, ids=rows["id"], turn_cost=3, **headings)
    commands = [route.commands for route in layout]
    for key, ours in [("id", layout.ids), ("commands", commands), ("crossings", layout.crossings)]:
        assert [wire[key] for wire in expected] == list(ours)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"goals": [(1, 4), (1, 0)]}, OptionError, r"wire 1: the goal \(1, 0\) is also .* wire 0"),
        ({"goals": [(1, 4), (9, 9)]}, PositionError, r"`goals\[1\]`"),
        ({"goals": (1, 4)}, OptionError, "`goals` must have an entry for each start"),
        ({"goals": set(GOALS)}, TypeError, "`goals` is a set"),
        ({"facing": ["E", "SE"], "ids": ["a", "b"]}, OptionError, "wire b: facing SE is diagonal"),
        ({"facing": ["E"]}, OptionError, "`facing` must have an entry for each"),
        ({"ids": "ab"}, TypeError, "`ids` must be a list"),
        ({"ids": ["a"]}, OptionError, "`ids` must have an entry for each start"),
        ({"diagonal": True}, OptionError, "wires cannot obey `diagonal`"),
        ({"crossing_cost": -1}, OptionError, "`crossing_cost` must be from 0"),
    ],
)
def test_bad_input(arguments, error, words):
    with pytest.raises(error, match=words):
        OPEN.wires(**{"starts": STARTS, "goals": GOALS, **arguments})


def test_a_blocked_end_names_its_wire():
    with pytest.raises(PositionError, match=r"wire bus: the goal \(0, 2\) is blocked") as caught:
        Grid.from_text("..#").wires((0, 0), (0, 2), ids=["bus"])
    assert caught.value.nearest == (0, 1)


def test_pictures():
    layout = OPEN.wires(STARTS, GOALS, ids=["a<b", "c"])
    assert str(OPEN.draw(layout)).splitlines()[1] == "A→────┼─B→"
    assert ">a&lt;b<" in layout._repr_svg_()
    with pytest.raises(PositionError):
        Grid.from_text("..").draw(layout).svg()
    with pytest.raises(OptionError, match="one layout"):
        OPEN.draw(layout, layout)


def test_a_stored_layout_still_loads():
    """Never write the file again."""
    layout = pickle.loads(Path(__file__).with_name("version2-layout.pickle").read_bytes())
    assert (layout.ids, layout.crossings.tolist(), layout.total) == (
        ["a", "ü", "c"],
        [1, 1, 0],
        6.5,
    )
    assert [route and route.commands for route in layout] == ["F2", "F2", None]
    assert str(Grid.from_text("...#.\n...#.\n...#.").draw(layout)).startswith("a A↓· ██b\n")
