import pytest

from support.services import serving


@pytest.fixture(autouse=True)
def services(monkeypatch):
    """Automatic, so that no test here can reach the real services."""
    with serving(monkeypatch) as server:
        yield server
