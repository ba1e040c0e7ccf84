"""Pictures of ROS maps, and of questions without an answer."""

import pickle

import pytest

from rookpath import Grid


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
    shaded = [str(grid.draw(None, **given)).split("\n")[:2] for given in ({}, {"start": (0, 3)})]
    assert shaded[0] == ["A ∘ ██·", "∘ ██· B"]
    assert shaded[1] != shaded[0]
    with pytest.raises(TypeError, match="`tilte`"):
        grid.draw(tilte="")


def test_unknown_space_survives_a_pickle(tmp_path):
    (tmp_path / "a.pgm").write_text("P2 3 1 255 254 205 0")
    (tmp_path / "a.yaml").write_text("image: a.pgm\nresolution: 1\norigin: [0, 0, 0]")
    grid = Grid.load(tmp_path / "a.yaml")
    copy = pickle.loads(pickle.dumps(grid))
    assert copy == grid and str(copy.draw()) == str(grid.draw())
    assert "?" in str(copy.draw())
