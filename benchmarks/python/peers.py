"""One unprepared query with a turn cost, beside what Python programs use for it today.

Every pair is asked once, after a warm-up on another pair, and its route is built. No set-up is
timed: neither building a graph nor clearing tcod's pathfinder between queries.
"""

import statistics
from time import perf_counter

import numpy as np
import pyastar2d
import tcod.path
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra
from table import Ratio, Table, duration, rounded

import rookpath

PAIRS, TURN_COST, SEED = 20, 3, 1
OFFSETS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def timed(call, *args, **options):
    began = perf_counter()
    result = call(*args, **options)
    return perf_counter() - began, result


def with_scipy(free, turn_cost):
    """Dijkstra's search over the free cells on four layers. It cannot stop at the goal."""
    count = int(free.sum())
    number = np.full(free.shape, -1, np.int32)
    number[free] = own = np.arange(count, dtype=np.int32)
    padded, edges = np.pad(number, 1, constant_values=-1), []
    for heading, (down, right) in enumerate(OFFSETS):
        ahead = np.roll(padded, (-down, -right), (0, 1))[1:-1, 1:-1][free]
        edges.append((own[ahead >= 0] * 4 + heading, ahead[ahead >= 0] * 4 + heading, 1.0))
        edges += [(own * 4 + heading, own * 4 + (heading + s) % 4, turn_cost) for s in (1, 3)]
    ends = tuple(np.concatenate([edge[end] for edge in edges]) for end in (0, 1))
    costs = np.concatenate([np.full(len(edge[0]), edge[2], float) for edge in edges])
    graph = sparse.csr_matrix((costs, ends), shape=(4 * count, 4 * count))

    def search(start, goal):
        starts, goals = (number[cell] * 4 + np.arange(4) for cell in (start, goal))
        costs, before, _ = dijkstra(graph, indices=starts, min_only=True, return_predecessors=True)
        path = [goals[costs[goals].argmin()]]
        while before[path[-1]] >= 0:
            path.append(before[path[-1]])
        return costs[path[0]]

    return lambda start, goal: timed(search, start, goal)


def with_tcod(free, turn_cost):
    """A* on four layers with the Manhattan bound.

    It takes one goal state and no free edge. So costs are in quarters, and a turn on the goal
    costs one quarter, which the division at the end drops.
    """
    graph = tcod.path.CustomGraph((4, *free.shape))
    layers = np.repeat(free[None], 4, 0).astype(np.int32)
    turning = layers * 4 * turn_cost
    for heading, offset in enumerate(OFFSETS):
        steps = layers * (np.arange(4) == heading)[:, None, None]
        graph.add_edge((0, *offset), 4, cost=steps.astype(np.int8))
    for layers_up in (-3, -1, 1, 3):
        graph.add_edge((layers_up, 0, 0), 1, cost=turning)
    graph.set_heuristic(cardinal=4, diagonal=8)

    def ask(start, goal):
        finder, on_goal = tcod.path.Pathfinder(graph), (slice(None), *goal)
        turning[on_goal] = 1
        for heading in range(4):
            finder.add_root((heading, *start))
        seconds, _ = timed(finder.path_to, (0, *goal))
        turning[on_goal] = 4 * turn_cost
        return seconds, finder.distance[(0, *goal)] // 4

    return ask


def random_pairs(free, count):
    regions, _ = ndimage.label(free)
    cells = np.argwhere(regions == np.bincount(regions[free]).argmax())
    pairs = np.random.default_rng(SEED).choice(cells, (count, 2)).tolist()
    return [(tuple(start), tuple(goal)) for start, goal in pairs]


def measure(path):
    """Mean seconds of rookpath, SciPy, tcod and pyastar2d, and mean turns of the first and last."""
    grid = rookpath.Grid.load(path)
    free = ~grid.to_walls()
    pairs = random_pairs(free, PAIRS + 1)
    weights = np.where(free, 1, np.inf).astype(np.float32)

    def ask_all(ask):
        seconds, answers = zip(*[ask(*pair) for pair in pairs][1:], strict=True)
        return statistics.mean(seconds), answers

    own, routes = ask_all(lambda *pair: timed(grid.route, *pair, turn_cost=TURN_COST))
    times = [own]
    for peer in (with_scipy, with_tcod):
        seconds, costs = ask_all(peer(free, TURN_COST))
        if list(costs) != [route.cost for route in routes]:
            raise SystemExit(f"{path}: the costs differ {peer.__name__}")
        times.append(seconds)
    blind, paths = ask_all(lambda *pair: timed(pyastar2d.astar_path, weights, *pair))
    if [len(cells) - 1 for cells in paths] != [grid.route(*pair).steps for pair in pairs[1:]]:
        raise SystemExit(f"{path}: the steps differ with pyastar2d")
    blind_turns = [np.diff(cells, 2, axis=0).any(axis=1).sum() for cells in paths]
    return [*times, blind], [np.mean([route.turns for route in routes]), np.mean(blind_turns)]


def report(maps):
    exact = ["SciPy", "tcod", "beside the faster"]
    blind = ["pyastar2d", "beside it", "its turns / ours"]
    table = Table("Routes in Python", ["map", "rookpath", *exact, *blind])
    for name, path in maps.items():
        (own, scipy, libtcod, pyastar), turns = measure(path)
        exact = [duration(scipy), duration(libtcod), Ratio(min(scipy, libtcod) / own)]
        blind = [duration(pyastar), Ratio(pyastar / own), " / ".join(map(rounded, turns[::-1]))]
        table.row(name, duration(own), *exact, *blind)
    table.geometric_means()
