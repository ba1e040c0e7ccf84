"""Unprepared routes and fields on weighted maps, beside what Python programs use for them today.

The peers ignore turns, so one time of theirs stands beside both objectives. They solve the same
problem only on four headings with the default objective, and there their costs must agree. On
eight they cut corners, and pyastar2d and scikit-image price a diagonal step as a straight one.
No set-up is timed, and the contestants take turns on each pair after a warm-up on another.
"""

import statistics
from functools import partial

import numpy as np
import pyastar2d
import tcod.path
from peers import PAIRS, SEED, random_pairs, timed
from scipy import ndimage
from skimage.graph import MCP
from table import Ratio, Table, duration

import rookpath

FIELDS = 3
PATCH = 23
WALL_COST, WALL_RANGE = 4, 6
OBJECTIVES = {"default": {}, "turn cost 3": {"turn_cost": 3}}


def patched(free, rng):
    patches = rng.integers(1, 10, [side // PATCH + 1 for side in free.shape])
    return patches[tuple(np.indices(free.shape) // PATCH)]


def near_walls(free, _rng):
    nearness = np.maximum(1 - ndimage.distance_transform_edt(free) / WALL_RANGE, 0)
    return np.round(1 + WALL_COST * nearness, 3)


def noisy(free, rng):
    return rng.integers(1, 10, free.shape)


# For each name: the file with its walls, if it has any, and what gives its weights.
MAPS = {
    "32room_000-patches": ("32room_000", patched),
    "AR0011SR-patches": ("AR0011SR", patched),
    "brc202d-patches": ("brc202d", patched),
    "den520d-patches": ("den520d", patched),
    "den520d-walls": ("den520d", near_walls),
    "open512-random": (None, noisy),
}


def weights_of(path, weigh):
    """The weights of a map, with ``inf`` where it is blocked."""
    free = ~rookpath.Grid.load(path).to_walls() if path else np.ones((512, 512), bool)
    return np.where(free, weigh(free, np.random.default_rng(SEED)), np.inf)


# A contestant takes a start and a goal, and gives its seconds and its cost or costs.


def own_route(grid, options, start, goal):
    seconds, route = timed(grid.route, start, goal, **options)
    return seconds, route.cost


def own_field(grid, options, start, _goal):
    return timed(grid.field, start=start, **options)


def with_pyastar2d(weights, diagonal):
    single = weights.astype(np.float32)

    def ask(start, goal):
        seconds, cells = timed(pyastar2d.astar_path, single, start, goal, allow_diagonal=diagonal)
        return seconds, weights[tuple(cells[1:].T)].sum()

    return ask


def with_tcod(weights, diagonal):
    """It counts in integers: fractional weights in thousandths, and √2 as 99/70."""
    free = np.isfinite(weights)
    scale = 1 if np.array_equal(weights, np.round(weights)) else 1000
    prices = np.round(np.where(free, weights, 0) * scale).astype(np.int32)
    straight, slanted = (70, 99) if diagonal else (1, None)

    def ask(start, _goal):
        values = tcod.path.maxarray(weights.shape, np.int32)
        values[start] = 0
        seconds, _ = timed(tcod.path.dijkstra2d, values, prices, straight, slanted, out=values)
        reached = values < np.iinfo(np.int32).max
        return seconds, np.where(reached, values / (scale * straight), np.inf)

    return ask


def with_scikit_image(weights, diagonal):
    """Its costs include the weight of the start."""
    finder = MCP(weights, fully_connected=diagonal)

    def ask(start, _goal):
        seconds, (values, _) = timed(finder.find_costs, [start])
        return seconds, values - weights[start]

    return ask


def race(contestants, pairs, agreeing, label):
    """The mean seconds of each contestant. Those in `agreeing` must find the default costs."""
    names, times = list(contestants), {name: [] for name in contestants}
    for number, pair in enumerate(pairs):
        first, costs = number % len(names), {}
        for name in names[first:] + names[:first]:
            seconds, costs[name] = contestants[name](*pair)
            times[name].append(seconds)
        for name in agreeing:
            # pyastar2d sums in single precision, so its route may be dearer by a rounding error.
            tolerance = 1e-5 if name == "pyastar2d" else 1e-9
            if not np.allclose(costs[name], costs["default"], rtol=tolerance):
                raise SystemExit(f"{label}: the costs differ with {name}")
    return {name: statistics.mean(seconds[1:]) for name, seconds in times.items()}


def figures(name, weights, own, peers, count):
    """The faster peer's time on four headings, and the ratios on four and on eight."""
    grid = rookpath.Grid.from_weights(weights)
    pairs, cells = random_pairs(np.isfinite(weights), count + 1), []
    for diagonal in (False, True):
        contestants = {
            objective: partial(own, grid, {"diagonal": diagonal, **options})
            for objective, options in OBJECTIVES.items()
        }
        contestants |= {peer: make(weights, diagonal) for peer, make in peers.items()}
        seconds = race(contestants, pairs, () if diagonal else peers, name)
        theirs = min(seconds[peer] for peer in peers)
        cells += [] if diagonal else [duration(theirs)]
        cells += [Ratio(theirs / seconds[objective]) for objective in OBJECTIVES]
    return cells


def report(maps, chosen):
    kinds = ["turn cost 3", "diagonals", "both"]
    columns = ["map", "pyastar2d", "route", *kinds, "tcod or scikit-image", "field", *kinds]
    table = Table("Weights in Python", columns)
    for name, (stem, weigh) in MAPS.items():
        if stem in maps or (stem is None and chosen in name):
            weights = weights_of(maps.get(stem), weigh)
            routes = figures(name, weights, own_route, {"pyastar2d": with_pyastar2d}, PAIRS)
            peers = {"tcod": with_tcod, "scikit-image": with_scikit_image}
            table.row(name, *routes, *figures(name, weights, own_field, peers, FIELDS))
    table.geometric_means()
