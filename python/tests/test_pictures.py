"""Pictures of ROS maps, and of questions without an answer."""

import pickle

import pytest

from rookpath import Grid, OptionError


def test_a_grid_with_a_resolution_is_drawn_in_metres():
    grid = Grid.from_text("A...B")
    assert ">0 turns, cost 4<" in grid.draw(grid.route()).svg()
    grid.set_frame(0.25)
    svg = grid.draw(grid.route()).svg()
    assert ">0 turns, cost 1 m<" in svg and ">0.5 m<" in svg


def test_no_route_says_so_and_shades_what_the_start_can_reach():
    grid = Grid.from_text("A.#.\n.#.B")
    assert grid.route() is None
    assert "no route" in grid.draw(None).svg() and "no route" not in grid.draw().svg()
    assert str(grid.draw(None)).startswith("A ∘ ██·\n∘ ██· B")
    assert str(grid.draw(None, start=(0, 3), goal=(0, 0))).startswith("B · ██A\n· ██∘ ∘")
    with pytest.raises(TypeError, match="`tilte`"):
        grid.draw(tilte="")


def test_no_route_never_shows_a_trip_that_has_one():
    grid = Grid.from_text("A.B#.")
    assert str(grid.draw(None)) == "· · · ██·\nno route"
    assert str(Grid.from_text("..").draw(None)) == "· ·\nno route"
    assert str(grid.draw(None, via=(0, 4))).startswith("A ∘ B ██⓪")
    with pytest.raises(OptionError, match="has one"):
        str(grid.draw(None, goal=(0, 1)))


def test_unknown_space_survives_a_pickle(tmp_path):
    (tmp_path / "a.pgm").write_text("P2 3 1 255 254 205 0")
    (tmp_path / "a.yaml").write_text("image: a.pgm\nresolution: 1\norigin: [0, 0, 0]")
    grid = Grid.load(tmp_path / "a.yaml")
    copy = pickle.loads(pickle.dumps(grid))
    assert copy == grid and str(copy.draw()) == str(grid.draw())
    assert "?" in str(copy.draw())
