from pathlib import Path

import pytest

REFERENCE_FILES = Path(__file__).parents[2] / "shared" / "reference" / "files"


@pytest.fixture
def reference_file():
    """Other people's data sets, which are not part of the project."""

    def find(name):
        if not (REFERENCE_FILES / name).exists():
            pytest.skip(f"the reference data set {name} is not beside this checkout")
        return REFERENCE_FILES / name

    return find
