import os
from pathlib import Path

import pytest


@pytest.fixture
def root():
    """The repository."""
    return Path(__file__).parents[2]


@pytest.fixture
def data():
    """The folder of real maps."""
    if not os.environ.get("ROOKPATH_DATA"):
        pytest.skip("needs ROOKPATH_DATA")
    return Path(os.environ["ROOKPATH_DATA"])
