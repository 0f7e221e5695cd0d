import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_dir():
    """Other people's game files and scenes, which the project does not ship."""
    folder = os.environ.get("ENVLIGHT_TEST_DATA")
    if not folder:
        pytest.skip("ENVLIGHT_TEST_DATA names no folder of real files")
    return Path(folder).resolve(strict=True)
