"""What a call costs when there is next to nothing to search: the median of seven runs of many."""

import statistics
import timeit

import numpy as np

from rookpath import Grid

CALLS = [
    "grid.route((0, 2), (2, 0))",
    "grid.route((0, 2), (2, 0), turn_cost=3, facing='S')",
    "grid.route((0, 2), (2, 0)).cells",
    "grid.route(start_array, goal_array)",
    "grid.block((0, 1))",
    "Grid.from_walls(walls_1000_by_1000)",
    "Grid.from_weights(weights_1000_by_1000)",
]


def main():
    rng = np.random.default_rng(1)
    names = {
        "Grid": Grid,
        "grid": Grid.from_walls([[0, 1, 0], [0, 0, 0], [0, 1, 0]]),
        "start_array": np.array([0, 2]),
        "goal_array": np.array([2, 0]),
        "walls_1000_by_1000": rng.random((1000, 1000)) < 0.2,
        "weights_1000_by_1000": rng.uniform(1, 9, (1000, 1000)),
    }
    if eval(CALLS[1], names).cost != 10:
        raise SystemExit("the route is wrong")
    print("| call | µs |\n|---|--:|")
    for call in CALLS:
        timer = timeit.Timer(call, globals=names)
        count, _ = timer.autorange()
        print(f"| `{call}` | {statistics.median(timer.repeat(7, count)) / count * 1e6:.1f} |")


if __name__ == "__main__":
    main()
