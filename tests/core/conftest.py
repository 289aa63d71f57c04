import pytest

from svmviz.core import fast


@pytest.fixture(autouse=True, scope="session")
def compiled_solver():
    """Otherwise which loop a test ran would depend on the tests before it."""
    fast.load()


@pytest.fixture
def with_numpy(monkeypatch):
    """Calls a function as if Numba were not installed."""

    def call(function):
        assert fast.is_compiled()
        with monkeypatch.context() as patch:
            patch.setattr(fast, "_compiled", {})
            return function()

    return call
