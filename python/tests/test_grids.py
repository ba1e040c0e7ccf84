"""Making, reading, editing and drawing grids."""

import csv
import gc
import math
import shlex
import weakref
from decimal import Decimal
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import rookpath
from rookpath import Grid, MapWarning

INF = math.inf


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLqQefdgO", ">u2", ">f4"])
def test_every_dtype(dtype):
    array = np.array([[0, 1, 0], [1, 1, 0]], dtype)
    assert Grid.from_walls(array).to_walls().tolist() == [[0, 1, 0], [1, 1, 0]]
    assert Grid.from_weights(array).to_weights().tolist() == [[INF, 1, INF], [1, 1, INF]]


def test_what_counts_as_blocked():
    odd = [[0, -0.0, 256, 0.25, -1, math.nan, INF, 1e-300]]
    assert Grid.from_walls(odd).to_walls().tolist() == [[0, 0, 1, 1, 1, 1, 1, 1]]
    weights = [[INF, INF, 256, 0.25, INF, INF, INF, 0.001]]
    assert Grid.from_weights(odd).to_weights().tolist() == weights
    assert Grid.from_walls([[0j, 1j]]).free_count == 1
    exact = Grid.from_weights([[Decimal("2.5"), Fraction(1, 3)]])
    assert exact.to_weights().tolist() == [[2.5, 0.333]]
    # As Pillow makes them.
    assert Grid.from_walls(np.array([[0, 255, 254]], np.uint8).view(bool)).free_count == 1


def test_masked_cells_are_blocked():
    mask = [[False, True, False]]
    assert Grid.from_walls(np.ma.array([[0, 0, 0]], mask=mask)).to_walls().tolist() == mask
    assert Grid.from_weights(np.ma.array([[2, 3, 4]], mask=mask)).to_walls().tolist() == mask


def test_copies_are_independent():
    array = np.ones((2, 3))
    grid = Grid.from_weights(array)
    twin, route = grid.copy(), grid.route((0, 0), (0, 2))
    array[:] = 0
    assert grid == twin
    grid.block((0, 1))
    assert (grid.free_count, twin.free_count, route.commands) == (5, 6, "F2")
    assert grid != twin


def test_edits():
    grid = Grid.from_walls(np.zeros((2, 4)))
    grid.block({(0, 0), (1, 3)})
    grid.set_weight(iter([(0, 1), (0, 2), (0, 1)]), [9, 3, 2])
    grid.set_weight((1, 0), np.float32(0.5))
    grid.block([])
    assert grid.to_weights().tolist() == [[INF, 2, 3, 1], [0.5, 1, 1, INF]]
    assert grid.weighted and grid.is_free((1, 0))
    assert not any(map(grid.is_free, [(0, 0), (-1, 1), (1, 4), (2**70, 0)]))
    grid.unblock(grid.to_weights() != 1)
    assert (grid.free_count, grid.weighted) == (8, False)
    grid.block([[False, True, False, False]] * 2)
    assert grid.free_count == 6
    grid.block_rectangle((5, 2), (-3, 1))
    assert grid.to_walls().tolist() == [[0, 1, 1, 0]] * 2 and grid.count_regions() == 2


def test_a_refused_edit_changes_nothing():
    grid = Grid.from_walls(np.zeros((2, 4)))
    with pytest.raises(rookpath.PositionError):
        grid.block([(0, 0), (2, 0)])
    with pytest.raises(rookpath.LimitError):
        grid.set_weight([(0, 0), (0, 1), (0, 2)], [2, 1e7, INF])
    assert (grid.to_weights() == 1).all()


def test_clearance():
    grid = Grid.from_walls(np.zeros((9, 11)))
    grid.block((4, 5))
    disc, square = grid.with_clearance(2.0), grid.with_clearance(2, shape="square")
    assert (grid.free_count, disc.free_count, square.free_count) == (98, 14, 10)
    with pytest.raises(rookpath.PositionError, match=r"\(0, 1\) is inside the clearance margin"):
        disc.route((0, 1), (2, 2))
    grid.set_frame(0.05)
    with pytest.warns(MapWarning, match="changes nothing.*length_in_cells"):
        assert grid.with_clearance(0.3) == grid


def test_reading_options(tmp_path):
    grid = Grid.from_text("A~T\nooB", blocked="T", free="o", weight={"~": 4}, map_format="text")
    assert grid.to_weights().tolist() == [[1, 4, INF], [1, 1, 1]]
    grid = Grid.from_text("v2\nr,0,7\ns,3,1", skip_lines=1, skip_columns=1, values="weights")
    assert grid.to_weights().tolist() == [[INF, 7], [3, 1]]
    image = tmp_path / "höhle.pgm"
    image.write_text("P2 3 1 255 0 150 255\n")
    assert Grid.load(image).to_walls().tolist() == [[1, 0, 0]]
    assert Grid.load(bytes(image), threshold=200, invert=True).to_walls().tolist() == [[0, 0, 1]]
    np.save(tmp_path / "map.npy", np.asfortranarray([[0, 1, 1], [0, 0, 1]]))
    assert Grid.load(str(tmp_path / "map.npy"), values="walls").route((0, 0), (1, 1)).turns == 1


def test_notes_are_warnings_at_the_caller():
    with pytest.warns(MapWarning) as caught:
        grid = Grid.from_text("Hall 3\n0,1,0\n0,0,0")
    assert [warning.filename for warning in caught] == [__file__] * 2
    with pytest.raises(rookpath.PositionError, match="values='weights'"):
        grid.route((0, 1), (0, 0))


def test_metres(tmp_path):
    (tmp_path / "map.pgm").write_text("P2 4 2 255 254 254 205 0 254 254 254 254\n")
    (tmp_path / "map.yaml").write_text("image: map.pgm\nresolution: 0.05\norigin: [-1, 2, 0]\n")
    grid = Grid.load(tmp_path / "map.yaml")
    assert (grid.resolution, grid.origin, grid.free_count) == (0.05, (-1, 2, 0), 6)
    assert Grid.load(tmp_path / "map.yaml", unknown="free").free_count == 7
    assert grid.to_cell(-0.85, 2.01) == (1, 3) and grid.length_in_cells(0.15) == 3
    assert grid.to_world((1, 3)).tolist() == pytest.approx([-0.825, 2.025])
    assert np.allclose(grid.to_world([(0, 0), (1, 3)]), [(-0.975, 2.075), (-0.825, 2.025)])
    assert grid.to_cell(*grid.to_world([(0, 0), (1, 3)]).T).tolist() == [[0, 0], [1, 3]]
    for x, words in ((-1.01, r"y = 2\.0 m.*outside"), (math.nan, "no point")):
        with pytest.raises(rookpath.PositionError, match=words):
            grid.to_cell(x, 2)
    assert Grid.from_text("..").resolution is None


@pytest.mark.filterwarnings("ignore::rookpath.MapWarning")
def test_real_maps(data):
    with open(data / "expected.tsv", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) > 20
    for row in rows:
        flags = [flag.removeprefix("--") for flag in shlex.split(row["options"])]
        rest = [flag for flag in flags if flag != "world"]
        options = dict(zip(rest[::2], rest[1::2], strict=True))
        radius = float(options.pop("clearance", 0))
        grid = Grid.load(data / row["file"], **options)
        if radius:
            grid = grid.with_clearance(grid.length_in_cells(radius))
        points = [map(float, row[end].split(",")) for end in ("from", "to")]
        ends = [grid.to_cell(x, y) if "world" in flags else (int(y), int(x)) for x, y in points]
        shortest, straightest = grid.route(*ends), grid.route(*ends, minimize="turns")
        found = [*grid.shape, grid.free_count, shortest.steps, shortest.turns, straightest.turns]
        names = ["height", "width", "free", "shortest_steps", "shortest_turns", "fewest_turns"]
        assert found == [int(row[name]) for name in names], row["file"]


def test_pictures():
    # A route keeps a small grid, which here has no other owner.
    route = Grid.from_text("A.#\n..B").route()
    grid = Grid.from_text("A.#\n..B")
    picture = grid.draw(route, None, title="R&D")
    for shown in (grid, route, picture):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("svg")
    assert route._repr_svg_() == grid.draw(route).svg() != grid._repr_svg_()
    assert "R&amp;D" in picture.svg() and picture.png().startswith(b"\x89PNG")
    text = str(picture)
    grid.block((0, 1))
    assert str(picture) == text != str(grid.draw(route))
    with pytest.raises(rookpath.PositionError, match="outside"):
        Grid.from_text("..").draw(route).svg()


def test_results_do_not_keep_a_large_grid():
    grid = Grid.from_walls(np.zeros((300, 400)))
    routes = [grid.route((0, 0), (9, 9)), grid.batch((0, 0), (9, 9))[0]]
    assert all(route._repr_svg_() for route in routes)
    watcher = weakref.ref(grid)
    del grid
    gc.collect()
    assert watcher() is None
    assert [(route._repr_svg_(), route.steps) for route in routes] == [(None, 18)] * 2


def test_masked_rows_in_a_list_are_blocked():
    rows = [np.ma.array([1, 1], mask=[False, True]), [1, 1]]
    assert Grid.from_weights(rows).to_walls().tolist() == [[False, True], [False, False]]


def test_weights_are_taken_from_an_array_of_the_grids_shape():
    grid, weights = Grid.from_text("...\n..."), np.arange(1, 7).reshape(2, 3)
    grid.set_weight(weights % 2 == 0, weights)
    assert grid.to_weights().tolist() == [[1, 2, 1], [4, 1, 6]]
    with pytest.raises(rookpath.PositionError, match=r"\(2, 0\) is outside"):
        grid.set_weight((2, 0), weights)
