#!/usr/bin/env python3
"""Time `rookpath judge analogimon` beside a C program that reads with scanf.

Needs a C compiler and `cargo build --release --bin rookpath`. Fails if an answer differs.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The least and the greatest side of a case.
SHAPES = {
    "100 x 100": (100, 100),
    "2 to 100 a side": (2, 100),
    "3600 x 3600": (3600, 3600),
}


def generate(path: Path, sides: tuple[int, int], size: int) -> int:
    """Write seeded cases until the file has `size` bytes, and return their number."""
    rng = random.Random(1)
    cases = 0
    with path.open("wb") as file:
        while file.tell() < size:
            rows, columns = rng.randint(*sides), rng.randint(*sides)
            cells = bytearray((b"0 " * (columns - 1) + b"0\n") * rows)
            start, goal = rng.sample(range(rows * columns), 2)
            cells[2 * start], cells[2 * goal] = b"12"
            file.write(b"%d %d\n%b" % (rows, columns, cells))
            cases += 1
    return cases


def measure(command: list[str], path: Path, runs: int) -> tuple[float, bytes]:
    """Return the best wall time of the whole process, and what it printed."""
    best, output = float("inf"), b""
    for _ in range(runs):
        with path.open("rb") as file:
            began = time.perf_counter()
            output = subprocess.check_output(command, stdin=file)
            best = min(best, time.perf_counter() - began)
    return best, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rookpath", default=HERE.parents[1] / "target/release/rookpath")
    parser.add_argument("--megabytes", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    judge = [str(options.rookpath), "judge", "analogimon"]
    with tempfile.TemporaryDirectory() as folder:
        peer, path = Path(folder, "scanf"), Path(folder, "cases")
        subprocess.check_call([os.environ.get("CC", "cc"), "-O2", "-o", peer, HERE / "scanf.c"])
        print("| sides | cases | scanf | rookpath | times as fast |\n|---|---|---|---|---|")
        for name, sides in SHAPES.items():
            cases = generate(path, sides, options.megabytes * 10**6)
            theirs, expected = measure([str(peer)], path, options.runs)
            ours, answers = measure(judge, path, options.runs)
            if answers.split() != expected.split() or len(answers.split()) != cases:
                sys.exit(f"{name}: the answers differ")
            times = f"{theirs * 1000:.0f} ms | {ours * 1000:.0f} ms | {theirs / ours:.1f}"
            print(f"| {name} | {cases} | {times} |")


if __name__ == "__main__":
    main()
