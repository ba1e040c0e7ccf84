"""The Python package beside its peers. It prints Markdown tables, and fails on a wrong answer."""

import argparse
import os
import sys
from pathlib import Path

import calls
import peers
import weighted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", default="", help="only the maps whose names contain this")
    chosen = parser.parse_args().maps
    folder = Path(os.environ.get("ROOKPATH_DATA") or parser.error("set ROOKPATH_DATA"), "benchmark")
    paths = sorted(folder.glob("*.map"), key=lambda path: path.name.lower())
    maps = {path.stem: path for path in paths if chosen in path.stem}
    if not maps:
        parser.error(f"no map in {folder} matches")
    for name, part in {
        "routes": lambda: peers.report(maps),
        "weights": lambda: weighted.report(maps, chosen),
        # On a folder of other maps, the first stands in.
        "calls": lambda: calls.report(maps.get("den520d") or next(iter(maps.values()))),
    }.items():
        print(f"Python's {name}: {peers.timed(part)[0]:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
