import pytest

from support.bases import REPOSITORY
from support.graph_bases import awkward_question, crowded_question
from support.graph_pages import site_of
from support.sites import build_site, serving


@pytest.fixture(scope="session")
def real_origin(tmp_path_factory):
    """The real base, served under a sub-path."""
    folder = tmp_path_factory.mktemp("graphs")
    build_site(REPOSITORY, folder / "lab" / "review")
    with serving(folder) as origin:
        yield f"{origin}lab/review/"


@pytest.fixture(scope="session")
def odd_origin(tmp_path_factory):
    files = crowded_question(200) | awkward_question()
    with serving(site_of(files, tmp_path_factory.mktemp("odd"))) as origin:
        yield origin
