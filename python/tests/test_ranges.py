"""Fields within a value, and movement ranges."""

import math
import subprocess
import sys

import numpy as np
import pytest
from oracle import Oracle, cases, random_cells

from rookpath import Grid


def test_ranges_against_the_oracle():
    for rng, weights, grid, options in cases(30, 60, ("max_turns",)):
        starts, within = random_cells(rng, weights, rng.integers(1, 3)), rng.choice([0, 1, 3, 6.5])
        ranks = sorted(Oracle(weights, **options).search(starts).items())
        expected = {cell: rank[0] for cell, rank in ranks if rank[0] <= within}
        cells, values = grid.reachable(starts, within=within, **options)
        assert (cells.shape, cells.dtype) == ((len(expected), 2), np.int64)
        assert list(map(tuple, cells.tolist())) == list(expected)
        assert values.dtype == np.float64 and np.allclose(values, list(expected.values()))
        assert len(grid.reachable(starts, **options)[0]) == len(ranks)


@pytest.mark.parametrize("per_heading", [False, True])
def test_a_field_is_cut_off_at_the_value(per_heading):
    for rng, weights, grid, options in cases(31, 60, ("max_turns",)):
        options[rng.choice(["start", "goal"]).item()] = random_cells(rng, weights, 2)
        whole = grid.field(per_heading=per_heading, **options)
        for within in (rng.choice([0, *whole[whole < math.inf]]), 2.5, math.inf):
            part = grid.field(per_heading=per_heading, within=within, **options)
            assert np.array_equal(part, np.where(whole <= within, whole, math.inf))


def test_a_range_starts_at_the_markers_and_may_be_empty():
    grid = Grid.from_text(".A..B")
    assert grid.reachable(within=1)[0].tolist() == [[0, 0], [0, 1], [0, 2]]
    cells, values = grid.reachable(within=0, facing="N", end_facing="S", turn_cost=1)
    assert (cells.shape, values.shape) == ((0, 2), (0,))


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_range_takes_no_value_for_each_cell_of_the_grid():
    script = """
import resource, numpy, rookpath
grid = rookpath.Grid.from_walls(numpy.zeros((8192, 8192), bool))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (24 << 20),) * 2)
print(len(grid.reachable((4000, 4000), within=10)[0]))
print(grid.flow((4000, 4000), within=10).route((4000, 4010)).steps)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"221", b"10"]
