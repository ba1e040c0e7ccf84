"""Time `rookpath judge analogimon` beside a C program that reads with scanf.

It takes the two programs, which `benchmarks/run` builds, and fails if an answer differs.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BYTES = 100 * 10**6
RUNS = 3
# The least and the greatest side of a case.
SHAPES = {
    "100": (100, 100),
    "2 to 100": (2, 100),
    "3600": (3600, 3600),
}


def generate(path: Path, sides: tuple[int, int]) -> int:
    """Write seeded cases until the file is large enough, and return their number."""
    rng = random.Random(1)
    cases = 0
    with path.open("wb") as file:
        while file.tell() < BYTES:
            rows, columns = rng.randint(*sides), rng.randint(*sides)
            cells = bytearray((b"0 " * (columns - 1) + b"0\n") * rows)
            start, goal = rng.sample(range(rows * columns), 2)
            cells[2 * start], cells[2 * goal] = b"12"
            file.write(b"%d %d\n%b" % (rows, columns, cells))
            cases += 1
    return cases


def measure(command: list[str], path: Path) -> tuple[float, bytes]:
    """Return the best wall time of the whole process, and what it printed."""
    best, output = float("inf"), b""
    for _ in range(RUNS):
        with path.open("rb") as file:
            began = time.perf_counter()
            output = subprocess.check_output(command, stdin=file)
            best = min(best, time.perf_counter() - began)
    return best, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rookpath")
    parser.add_argument("scanf")
    options = parser.parse_args()
    judge = [options.rookpath, "judge", "analogimon"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases")
        print("\n### The judge\n\n| sides | cases | scanf | rookpath |\n|---|--:|--:|--:|")
        for name, sides in SHAPES.items():
            cases = generate(path, sides)
            theirs, expected = measure([options.scanf], path)
            ours, answers = measure(judge, path)
            if answers.split() != expected.split() or len(answers.split()) != cases:
                sys.exit(f"{name}: the answers differ")
            ratio = f"{theirs / ours:.0f}\N{MULTIPLICATION SIGN}"
            print(f"| {name} | {cases} | {theirs:.1f} s | {ratio} |")


if __name__ == "__main__":
    main()
