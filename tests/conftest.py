import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import claimgraph
from support.bases import REPOSITORY, write_files

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def make_base(tmp_path):
    """Writes {path: text} under tmp_path and loads it."""

    def make(files, **options):
        return claimgraph.load(write_files(tmp_path, files), **options)

    return make


@pytest.fixture(scope="session")
def real_base():
    return claimgraph.load(REPOSITORY)


@pytest.fixture(scope="session")
def shared_data():
    """Public data sets that are not part of the repository; see docs/development.md."""
    folder = Path(os.environ.get("CLAIMGRAPH_TEST_DATA", REPOSITORY.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("Set CLAIMGRAPH_TEST_DATA to the folder of public data sets.")
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium on PATH. Install it, for example with `apt-get install chromium`.")
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)
