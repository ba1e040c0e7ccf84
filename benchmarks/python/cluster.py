"""Where Dask pays: diagonal queries with a turn cost on a map whose cells get random weights.

Each worker is a process with one thread. The local call on one thread stands for one such machine,
and on as many threads as there are workers for a cluster with no overhead. Every time includes
preparing, and none includes starting the cluster.
"""

import argparse
from pathlib import Path
from time import perf_counter

import numpy as np
from dask.distributed import Client

import rookpath


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path)
    parser.add_argument("--pairs", type=int, nargs="+", default=[100, 300, 1000, 3000, 10_000])
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--plain", action="store_true", help="no weights and no diagonals")
    args = parser.parse_args()
    rng, grid = np.random.default_rng(1), rookpath.Grid.load(args.map)
    free = ~grid.to_walls()
    if not args.plain:
        grid = rookpath.Grid.from_weights(free * rng.integers(1, 10, free.shape))
    options = {"diagonal": not args.plain, "turn_cost": 3}

    with Client(
        n_workers=args.workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
    ) as client:
        ways = [
            lambda *ends: grid.batch(*ends, threads=1, **options),
            lambda *ends: grid.batch(*ends, threads=args.workers, **options),
            lambda *ends: rookpath.dask.batch(client, grid, *ends, **options),
        ]
        # The workers import rookpath on their first task.
        ways[2](*rng.choice(np.argwhere(free), (2, 100)))
        print(f"| pairs | 1 thread, s | {args.workers} threads, s | {args.workers} workers, s |")
        print("|--:" * 4 + "|")
        for count in args.pairs:
            ends, seconds, answers = rng.choice(np.argwhere(free), (2, count)), [], []
            for way in ways:
                began = perf_counter()
                routes = way(*ends)
                seconds.append(f"{perf_counter() - began:.2f}")
                answers.append([routes.cost, routes.turns])
                del routes
            if not np.allclose(answers[0], answers[1:], rtol=1e-9):
                raise SystemExit("the answers differ")
            print(f"| {count} | {' | '.join(seconds)} |", flush=True)


if __name__ == "__main__":
    main()
