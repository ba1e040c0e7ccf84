"""A brute-force search over cell, heading, steps in this run, turns in this bend and stops made."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from rookpath import Grid

NAMES = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
OFFSETS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]


@dataclass
class Oracle:
    weights: np.ndarray  # inf where blocked
    minimize: str = "cost"
    turn_cost: float = 0
    facing: list | None = None
    end_facing: list | None = None
    diagonal: bool = False
    cut_corners: bool = False
    max_turns: int | None = None
    min_run: int = 0
    max_run: int | None = None
    max_bend: int | None = None
    reverse_cost: float | None = None
    via: tuple = ()  # of (row, column)
    via_facing: list | None = None
    closed: frozenset = frozenset()  # of (row, column, name)
    no_turn: frozenset = frozenset()

    def __post_init__(self):
        self.notch = 1 if self.diagonal or self.cut_corners else 2
        self.headings = NAMES[:: self.notch]
        self.max_bend = self.max_bend or (90 if self.min_run else 180)

    def free(self, row, column):
        rows, columns = self.weights.shape
        return 0 <= row < rows and 0 <= column < columns and self.weights[row, column] < math.inf

    def step(self, cell, heading):
        """The cell ahead and the step's length, or None."""
        (row, column), (down, right) = cell, OFFSETS[heading]
        if down and right:
            sides = [(heading - 1) % 8, (heading + 1) % 8]
            detours = [
                (middle := self.step(cell, first)) and self.step(middle[0], second)
                for first, second in (sides, sides[::-1])
            ]
            if not (any if self.cut_corners else all)(detours):
                return None
        elif not self.free(row + down, column + right) or (*cell, NAMES[heading]) in self.closed:
            return None
        return (row + down, column + right), math.hypot(down, right)

    def may_visit(self, stop, cell, heading):
        facing = self.via_facing and self.via_facing[stop]
        return cell == self.via[stop] and NAMES[heading] in (facing or NAMES)

    def rank(self, turns, length, cost):
        """The objective's two measures."""
        first = {"cost": cost, "length": length}.get(self.minimize)
        return (turns, round(cost, 7)) if first is None else (round(first, 7), turns)

    def search(self, starts):
        """The best two measures for each cell where a route can end."""
        queue = [
            ((0, 0), (tuple(start), NAMES.index(name), 0, 0, 0), 0, 0.0, 0.0)
            for start in starts
            for name in self.facing or self.headings
        ]
        heapq.heapify(queue)
        seen, best = set(), {}
        while queue:
            rank, state, turns, length, cost = heapq.heappop(queue)
            if (key := (state, None if self.max_turns is None else turns)) in seen:
                continue
            seen.add(key)
            cell, heading, run, bend, made = state
            may_stop = (run >= self.min_run or length == 0) and made == len(self.via)
            if may_stop and NAMES[heading] in (self.end_facing or NAMES):
                best.setdefault(cell, rank)
            moves = []
            if made < len(self.via) and self.may_visit(made, cell, heading):
                moves.append(((cell, heading, 0, 0, made + 1), turns, length, cost))
            if self.reverse_cost and (behind := self.step(cell, (heading + 4) % 8)):
                price = behind[1] * self.weights[behind[0]] * self.reverse_cost
                backed = (behind[0], heading, 0, 0, made)
                moves.append((backed, turns, length + behind[1], cost + price))
            if run != self.max_run and (ahead := self.step(cell, heading)):
                longer = run + 1 if self.max_run else min(run + 1, self.min_run)
                price = ahead[1] * self.weights[ahead[0]]
                moves.append(
                    ((ahead[0], heading, longer, 0, made), turns, length + ahead[1], cost + price)
                )
            for side in () if cell in self.no_turn else (-self.notch, self.notch):
                allowed = bend * side > 0 or (bend == 0 and run >= self.min_run)
                if allowed and abs(bend + side) * 45 <= self.max_bend and turns != self.max_turns:
                    turned = (cell, (heading + side) % 8, 0, bend + side, made)
                    moves.append((turned, turns + 1, length, cost + self.turn_cost))
            for state, *measures in moves:
                heapq.heappush(queue, (self.rank(*measures), state, *measures))
        return best

    def best(self, starts, goals):
        found = self.search(starts)
        return min((found[tuple(goal)] for goal in goals if tuple(goal) in found), default=None)

    def drive(self, route):
        """Follows a route's commands, checks all that it reports, and returns its two measures."""
        if route is None:
            return None
        cells, heading = [route.start], NAMES.index(route.start_heading)
        waypoints, turns, length, cost = [route.start], 0, 0.0, 0.0
        stops = iter(route.stops)
        for command in route.commands.split():
            if command == "P":
                assert self.may_visit(next(stops), cells[-1], heading)
                continue
            if command in "LR":
                assert cells[-1] not in self.no_turn
                heading = (heading + (self.notch if command == "R" else -self.notch)) % 8
                turns, cost = turns + 1, cost + self.turn_cost
                continue
            way, factor = (heading, 1) if command[0] == "F" else (heading ^ 4, self.reverse_cost)
            for _ in range(int(command[1:])):
                cell, stride = self.step(cells[-1], way)
                cells.append(cell)
                length, cost = length + stride, cost + stride * self.weights[cell] * factor
            waypoints.append(cells[-1])
        assert sorted(route.stops) == list(range(len(self.via))) and next(stops, None) is None
        assert route.start_heading in (self.facing or self.headings)
        assert NAMES[heading] == route.end_heading in (self.end_facing or self.headings)
        assert np.array_equal(route.cells, cells) and np.array_equal(route.waypoints, waypoints)
        assert (route.turns, route.steps, route.end) == (turns, len(cells) - 1, cells[-1])
        assert math.isclose(route.length, length) and math.isclose(route.cost, cost)
        return self.rank(turns, length, cost)


def random_weights(rng, weighted):
    """A grid that is not square, with at least two free cells."""
    shape = rng.choice(np.arange(2, 10), 2, replace=False)
    weights = rng.choice([0.5, 1, 1, 2.25, 7] if weighted else [1.0], shape)
    weights[rng.random(shape) < rng.uniform(0, 0.35)] = math.inf
    weights[0, 0] = weights[-1, -1] = 1
    return weights


def random_cells(rng, weights, count):
    return rng.choice(np.argwhere(weights < math.inf), count)


def random_options(rng, without=()):
    options = {}

    def maybe(name, chance, values):
        if name not in without and rng.random() < chance:
            options[name] = values[rng.integers(len(values))]

    maybe("minimize", 0.5, ["cost", "turns", "length"])
    maybe("turn_cost", 0.6 * (options.get("minimize", "cost") == "cost"), [0.25, 1, 6])
    maybe("diagonal", 0.25, [True])
    maybe("cut_corners", 0.15, [True])
    names = NAMES if "diagonal" in options or "cut_corners" in options else NAMES[::2]
    for name in ("facing", "end_facing"):
        maybe(name, 0.4, [rng.choice(names, count).tolist() for count in (1, 2)])
    maybe("max_turns", 0.15, [0, 1, 2, 4])
    maybe("min_run", 0.15, [1, 2])
    maybe("max_run", 0.15, [2, 3])
    maybe("max_bend", 0.15, [90, 135, 180])
    return options


def cases(seed, count, without=()):
    rng = np.random.default_rng(seed)
    for number in range(count):
        weights = random_weights(rng, weighted=number % 2)
        yield rng, weights, Grid.from_weights(weights), random_options(rng, without)
