"""The reading options, and what pandas makes: files with NaN, and masks."""

import numpy as np
import pandas as pd
import pytest

import rookpath
from rookpath import Grid, MapWarning

WALLS = np.array([[False, True, False], [False, False, True]])


@pytest.fixture
def cases(root):
    return root / "crates/rookpath-cli/tests/cases"


def test_the_new_formats(cases, root):
    level = Grid.load(cases / "level.tmj", layer=["ground", "rocks"], free_value=0)
    assert level == Grid.from_text((cases / "level.tmj").read_text(), layer="rocks")
    assert level.to_walls().tolist() == [[0, 1, 0, 0], [0, 0, 0, 0]]
    assert Grid.load(cases / "hall.xlsx").route().steps == 6
    river = Grid.load(cases / "river.asc", values="weights")
    assert (river.free_count, river.to_cell(510, 840)) == (5, (0, 0))
    assert Grid.load(root / "examples/mouse.txt").shape == (8, 8)


@pytest.mark.parametrize("several", [[10, 17], (10.0, 17), {10, 17}, np.array([10, 17], np.uint8)])
def test_values_are_one_number_or_several(several):
    grid = Grid.from_text("10,17,23,5", blocked_value=several, free_value=5, value_weight={23: 4})
    assert grid.to_weights().tolist() == [[np.inf, np.inf, 4, 1]]


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"blocked": "17"}, rookpath.OptionError, "`blocked_value`"),
        ({"blocked": 17}, TypeError, "`blocked_value`"),
        ({"free": [17]}, TypeError, "`free_value`"),
        ({"weight": {17: 2}}, TypeError, "`value_weight`"),
        ({"weight": {"17": 2}}, rookpath.OptionError, "`value_weight`"),
        ({"blocked_value": "17"}, TypeError, "`blocked_value` must be a number"),
        ({"value_weight": [17, 2]}, TypeError, "a dict"),
        ({"empty": "wall"}, rookpath.OptionError, "blocked or free"),
        ({"layer": 1}, TypeError, "`layer` must be a string"),
    ],
)
def test_a_wrong_option_names_the_right_one(options, error, words):
    with pytest.raises(error, match=words):
        Grid.from_text("10,17", **options)


def test_a_reader_warns_of_rounding_and_from_weights_does_not():
    with pytest.warns(MapWarning, match="`weight_scale`"):
        read = Grid.from_text("0.0005,0.0014", values="weights")
    assert read == Grid.from_weights([[0.0005, 0.0014]]) == Grid.from_weights([[0.001, 0.001]])


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.filterwarnings("ignore:skipped line 1", "ignore:.*the empty corner")
def test_nan_from_pandas_is_kept_wherever_it_is(separator, labelled):
    random = np.random.default_rng(3)
    for _ in range(300):
        shape = random.integers(1, 5), random.integers(2, 5)
        weights = np.where(random.random(shape) < 0.6, np.nan, random.integers(4, 9, shape))
        weights[random.integers(shape[0]), random.integers(shape[1])] = 9
        text = pd.DataFrame(weights).to_csv(sep=separator, header=labelled, index=labelled)
        grid = Grid.from_text(text, values="weights", empty="blocked")
        assert grid == Grid.from_weights(weights), text


class Tensor:
    def __array__(self, dtype=None, copy=None):
        return WALLS


@pytest.mark.parametrize(
    "mask",
    [
        pd.DataFrame(WALLS),
        pd.DataFrame(WALLS, dtype="boolean"),
        tuple(map(tuple, WALLS.tolist())),
        tuple(WALLS),
        memoryview(WALLS),
        Tensor(),
    ],
)
def test_an_edit_takes_every_mask_that_from_walls_takes(mask):
    blocked, weighted = Grid.from_text("...\n..."), Grid.from_text("...\n...")
    blocked.block(mask)
    weighted.set_weight(mask, pd.DataFrame(np.full((2, 3), 4)))
    assert blocked == Grid.from_walls(mask) == Grid.from_walls(WALLS)
    assert np.array_equal(weighted.to_weights(), np.where(WALLS, 4, 1))


def test_a_missing_value_of_pandas_needs_a_meaning():
    frame = pd.DataFrame(WALLS).astype("boolean").mask(np.array(WALLS, bool))
    for take in (Grid.from_walls, Grid.from_weights, Grid.from_text("...\n...").block):
        with pytest.raises(TypeError, match="fillna"):
            take(frame)


def test_routes_are_picked_by_any_mask_or_list_of_numbers():
    routes = Grid.from_text("....").batch((0, 0), [(0, 1), (0, 2), (0, 3)])
    mask = pd.Series([True, False, True])
    for index in (mask, mask.astype("boolean"), tuple(mask), pd.Index([0, 2]), range(0, 3, 2)):
        assert routes[index].steps.tolist() == [1, 3]
    assert len(routes[[]]) == 0
    with pytest.raises(IndexError):
        routes[mask[:2]]
    with pytest.raises(TypeError):
        routes[0, 2]
    with pytest.raises(TypeError, match=r"shape \(3, 1\)"):
        routes[mask.to_frame()]
    with pytest.raises(TypeError, match="fillna"):
        routes[pd.array([True, None, True])]


def test_routes_are_picked_by_where_and_not_by_masked_entries():
    routes = Grid.from_text("....").batch((0, 0), [(0, 1), (0, 2), (0, 3)])
    masked = [np.ma.array(data, mask=[0, 1, 0]) for data in ([True] * 3, [0, 1, 2])]
    for index in (np.where(routes.steps != 2), *masked):
        assert routes[index].steps.tolist() == [1, 3]


def test_a_weight_for_a_value_needs_a_number_as_its_key():
    with pytest.raises(TypeError, match="keyed by numbers, not str"):
        Grid.from_text("1,2", value_weight={"2": 7})
    with pytest.raises(rookpath.OptionError, match="does not fit a float"):
        Grid.from_text("1,2", value_weight={10**400: 7})
