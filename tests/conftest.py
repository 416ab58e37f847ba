import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Give each test an empty vector cache of its own."""
    monkeypatch.setenv("CPMSEM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
