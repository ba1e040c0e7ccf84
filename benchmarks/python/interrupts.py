"""How long a call takes to obey Ctrl-C, which is sent at several moments after it has begun."""

import signal
import time

import numpy as np

from rookpath import Grid

SIDE = 4096
MOMENTS = [0.01, 0.1, 0.3, 0.6, 1, 2, 4]
CALLS = [
    "weighted.route(near, far, diagonal=True, turn_cost=30)",
    "weighted.route(near, far, max_run=500)",
    "noise.route(near, far, turn_cost=7)",
    "noise.tradeoffs(near, far)",
    "weighted.field(goal=far, turn_cost=1)",
    "noise.field(goal=far, minimize='turns')",
    "noise.copy().prepare()",
    "weighted.batch([near] * 99, far)",
    "weighted.matrix([near, far] * 99)",
]


def delay(call, names, moment):
    """The seconds from the signal to the exception, or None if the call ended before the signal."""
    began = time.perf_counter()
    try:
        signal.setitimer(signal.ITIMER_REAL, moment)
        eval(call, names)
        signal.setitimer(signal.ITIMER_REAL, 0)
    except KeyboardInterrupt:
        return time.perf_counter() - began - moment
    return None


def main():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    rng = np.random.default_rng(1)
    walls = rng.random((SIDE, SIDE)) < 0.2
    walls[[0, -1]] = walls[:, [0, -1]] = False
    names = {
        "noise": Grid.from_walls(walls),
        "weighted": Grid.from_weights(rng.integers(1, 10, (SIDE, SIDE))),
        "near": (0, SIDE // 8),
        "far": (SIDE - 1, SIDE - SIDE // 8),
    }
    print("| call | times stopped | longest delay, ms |\n|---|--:|--:|")
    for call in CALLS:
        delays = [delay(call, names, moment) for moment in MOMENTS]
        delays = [seconds for seconds in delays if seconds is not None]
        if not delays:
            raise SystemExit(f"{call} ended before any signal")
        print(f"| `{call}` | {len(delays)} | {max(delays) * 1e3:.0f} |", flush=True)


if __name__ == "__main__":
    main()
