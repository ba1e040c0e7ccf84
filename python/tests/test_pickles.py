"""Pickles: round trips, a stored one of each version, and damage."""

import copy
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest
from oracle import random_cells, random_options, random_weights

from rookpath import Grid, OptionError, PickleError, PositionError

FIELDS = ["status", "turns", "steps", "length", "cost", "start", "end"]
FIELDS += ["start_heading", "end_heading", "commands"]


def facts(route):
    return route and [getattr(route, name) for name in FIELDS] + [route.cells.tolist()]


def test_round_trips():
    rng = np.random.default_rng(5)
    for number in range(120):
        weights = random_weights(rng, weighted=number % 2)
        grid, options = Grid.from_weights(weights), random_options(rng)
        starts, goals = random_cells(rng, weights, 5), random_cells(rng, weights, 5)
        grid.set_markers(starts, goals)
        routes = grid.batch(starts, goals, closest=number % 3 == 0, **options)
        things = [grid, grid.with_clearance(1), routes, *routes]
        again = pickle.loads(pickle.dumps(things, number % (pickle.HIGHEST_PROTOCOL + 1)))
        assert again == things
        assert list(map(facts, again[2])) == list(map(facts, again[3:])) == list(map(facts, routes))


def test_extremes():
    grid = Grid.from_weights(np.resize([0.001, 999_999.999, 1e6], (1, 65536)))
    route = grid.route((0, 65535), (0, 0))
    assert pickle.loads(pickle.dumps([grid, route])) == [grid, route]


def test_pickles_are_small():
    grid = Grid.from_walls(np.random.default_rng(6).random((1000, 1000)) < 0.1)
    grid.prepare()
    routes = grid.batch((5, 5), (9, 9), snap=3)
    assert len(pickle.dumps(grid)) < 1_000_000 / 8
    assert len(pickle.dumps(routes)) < 200 and len(pickle.dumps(routes[0])) < 200


class Floor(Grid):
    pass


def test_copies_and_subclasses():
    floor = Floor.from_text("A.B")
    floor.name = "ground"
    for twin in (copy.copy(floor), copy.deepcopy(floor), pickle.loads(pickle.dumps(floor))):
        twin.block((0, 1))
        assert (type(twin), twin.name, twin.free_count, floor.free_count) == (Floor, "ground", 2, 3)


def test_version_1_still_loads():
    """The file was written by the first release. Never write it again."""
    stored = pickle.loads(Path(__file__).with_name("version1.pickle").read_bytes())
    assert stored["plain"] == Grid.from_text("A.#\n..B")
    grid = stored["grid"]
    assert (grid.shape, grid.resolution, grid.origin) == ((3, 6), 0.05, (-1, 2, 0.5))
    assert grid.to_weights()[1].tolist() == [np.inf, 1, 2.5, 0.001, np.inf, np.inf]
    assert (grid.starts.tolist(), grid.goals.tolist()) == ([[1, 1]], [[1, 2], [1, 3]])
    for cell, words in [((0, 0), "margin"), ((1, 4), "blocked")]:
        with pytest.raises(PositionError, match=words):
            grid.route(cell)
    cells = [[0, 0], [1, 1], [1, 2]]
    diagonal = ["found", 5, 2, 1 + 2**0.5, 3.5 + 2**0.5, (0, 0), (1, 2), "N", "NE"]
    assert facts(stored["route"]) == [*diagonal, "R R R F1 L F1 L", cells]
    assert stored["routes"].steps.tolist() == [2, np.inf]
    assert stored["routes"][0].commands == "F1 R F1"
    assert (stored["closest"].status, stored["closest"].end) == ("closest", (0, 1))


def test_version_2_still_loads():
    """Never write the file again."""
    stored = pickle.loads(Path(__file__).with_name("version2.pickle").read_bytes())
    grid, route, routes = stored["grid"], stored["route"], stored["routes"]
    assert (grid.shape, grid.resolution, grid.to_weights()[2, 1]) == ((3, 4), 0.5, 2.5)
    assert [grid.closed_exits((2, column)) for column in range(4)] == [[], ["W"], ["W"], ["N", "W"]]
    assert (grid.count_closed_steps(), grid.count_no_turn_cells()) == (5, 2)
    assert not grid.allows_turns((0, 0)) and not grid.allows_turns((1, 0))
    assert (route.commands, route.stops, route.cost, route.time) == (
        "B2 R F1 P F1 P F1",
        [1, 0],
        9.5,
        4.75,
    )
    assert (routes.time.tolist(), routes[0].commands) == ([1.5, np.inf], "B2")
    with pytest.raises(OptionError, match="size"):
        stored["large"].one_way((0, 0), "E")


def test_stored_unknown_space_still_loads():
    """Never write the file again."""
    grid = pickle.loads(Path(__file__).with_name("version2-unknown.pickle").read_bytes())
    assert str(grid.draw()) == "· ? ██"


def things():
    grid = Grid.from_text("A~#\n..B", weight={"~": 3})
    grid.set_frame(0.5)
    lanes, mover = grid.copy(), {"facing": "N", "reverse_cost": 1.5, "speed": 2}
    lanes.one_way((1, 1), "E")
    lanes.forbid_turns((0, 0))
    plain = [grid, grid.route(), grid.batch((0, 0), [(1, 2), (0, 1)])]
    tour = lanes.route(via=[(0, 1), (1, 0)], any_order=True, **mover)
    wires = grid.wires([(0, 0), (1, 0)], [(0, 1), (1, 2)], ids=["a", "ü"], min_run=2)
    return [*plain, wires, lanes, tour, lanes.batch((0, 0), [(1, 2), (0, 1)], **mover)]


@pytest.mark.parametrize("thing", things(), ids=repr)
def test_all_that_a_mover_adds_is_kept(thing):
    again = pickle.loads(pickle.dumps(thing))
    assert again == thing
    for name in ("commands", "stops", "time"):
        assert np.array_equal(getattr(again, name, 0), getattr(thing, name, 0))


@pytest.mark.parametrize("thing", things(), ids=repr)
def test_damage_is_noticed(thing):
    whole = pickle.dumps(thing)
    restore, (version, cls, checksum, body), _ = thing.__reduce__()
    for place in range(whole.index(body), whole.index(body) + len(body)):
        with pytest.raises(PickleError, match="damaged"):
            pickle.loads(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
    for fields in [(), (0, cls, checksum, body), (version, int, checksum, body), (1, cls, 0, b"")]:
        with pytest.raises(PickleError, match="damaged"):
            restore(*fields)
    with pytest.raises(PickleError, match=r"format 3.*upgrade"):
        restore(3, "anything")


@pytest.mark.parametrize("thing", things(), ids=repr)
def test_a_wrong_body_with_a_right_checksum_never_panics(thing):
    restore, (version, cls, _, body), _ = thing.__reduce__()
    plain, refused = zlib.decompress(body), 0
    bodies = [plain[:cut] for cut in range(len(plain))] + [plain + b"\x09"]
    for byte in (0, 3, 255):
        bodies += [plain[:at] + bytes([byte]) + plain[at + 1 :] for at in range(len(plain))]
    for body in map(zlib.compress, bodies):
        try:
            loaded = restore(version, cls, zlib.crc32(body), body)
        except PickleError:
            refused += 1
        else:
            assert pickle.loads(pickle.dumps(loaded)) == loaded
    assert refused > len(plain)
