from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.services import http
from claimgraph.services.arxiv import Arxiv
from claimgraph.services.crossref import Crossref
from support.services import update


def work(doi="10.5555/a"):
    with Crossref() as crossref:
        return crossref.work(doi)


def test_a_crossref_record_with_its_traps(services):
    services.work(
        "10.5555/a",
        title=["Minds of <i>E. coli</i> &amp; kin"],
        subtitle=["A study"],
        author=[{"name": "Test Group"}, {"family": "Lee"}],
        issued={"date-parts": [[None]]},
        relation={"has-preprint": [{"id-type": "doi", "id": "10.48550/arXiv.2401.01230"}]},
    )
    source = work().source
    assert (source.title, source.authors) == ("Minds of E. coli & kin: A study", ("Test Group", "Lee"))
    assert (source.year, source.venue, source.arxiv, source.status) == (
        None,
        "Mind",
        "2401.01230",
        "reviewed",
    )


def test_posted_content_is_a_preprint(services):
    services.work("10.5555/a", type="posted-content", subtype="preprint", container_title=[])
    assert work().source.status == "preprint"


@pytest.mark.parametrize("doi", ["10.5555/(a)<1::b>2;c#d?e%41", "10.5555/../é"])
def test_any_doi_reaches_its_own_record(services, doi):
    services.work(doi)
    assert work(doi).source.doi == doi


@pytest.mark.parametrize(
    ("updated_by", "update_to", "integrity"),
    [
        ([update("correction", 2031), update("new_version", 2032)], [], None),
        ([update("correction", 2033), update("retraction", 2032, 3, 9)], [], "retracted"),
        ([update("withdrawal")], [], "retracted"),
        ([update("partial_retraction", 2032)], [], "concern"),
        ([update("reinstatement", 2032, 10, 1), update("retraction", 2032, 9, 1)], [], None),
        ([update("reinstatement", 2032), update("retraction", 2033)], [], "retracted"),
        ([update("reinstatement", 2032), update("retraction")], [], "retracted"),
        ([], [update("retraction", 2032, doi="10.5555/other")], None),
        ([], [update("retraction", 2032, doi="10.5555/A")], "retracted"),
    ],
)
def test_what_notices_add_up_to(services, updated_by, update_to, integrity):
    services.work("10.5555/a", *updated_by, update_to=update_to)
    assert work().source.integrity == integrity


def test_crossref_is_asked_at_the_pace_it_states(services, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_MAILTO", "desk@example.org")
    services.work("10.5555/a")
    services.limit["x-rate-limit-limit"] = "2"
    with Crossref() as crossref:
        assert [bool(crossref.work(f"10.5555/{name}")) for name in "xaaa"] == [False, True, True, True]
    assert services.times == [0, 0.2, 0.7, 1.2]
    assert services.requests[0][1] == "/works/10.5555/x?mailto=desk%40example.org"


def test_passing_faults_are_retried_after_the_pause_asked_for(services):
    services.work("10.5555/a")
    services.script = [(429, {"Retry-After": "7"}, ""), "drop", (503, {"Retry-After": "soon"}, "")]
    assert work().source.year == 2031
    assert services.times == [0, 7, 9, 13]


TOMORROW = format_datetime(datetime.now(UTC) + timedelta(days=1), usegmt=True)


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((500, {}, ""), "status 500, after 4 tries", 4),
        ("hang", "did not answer in time", 4),
        ((429, {"Retry-After": "3600"}, ""), "pause of 3,600 seconds", 1),
        ((429, {"Retry-After": TOMORROW}, ""), "pause of 8", 1),
        ((200, {}, "<html>Sign in</html>"), "cannot be understood", 1),
        ((200, {}, '{"message": {}}'), "cannot be understood", 1),
        ((404, {}, "<html>No such page</html>"), "status 404", 1),
        ((301, {"Location": "/works/10.5555/a"}, ""), "redirected too often", 4),
        ((301, {"Location": "file:///works"}, ""), "status 301", 1),
        ((200, {}, "x" * 2000), "sent more than", 1),
    ],
    ids=range(10),
)
def test_a_failure_is_bounded_and_named(services, monkeypatch, reply, message, requests):
    monkeypatch.setattr(http, "TIMEOUT", 0.2 if reply == "hang" else 20)
    monkeypatch.setattr(http, "LARGEST_REPLY", 1000)
    services.script = [reply] * 9
    with pytest.raises(http.ServiceError, match=message):
        work()
    assert len(services.requests) == requests


def test_an_alias_is_followed(services):
    services.work("10.5555/b")
    services.script = [(301, {"Location": "/works/10.5555/b"}, "")]
    source = work().source
    assert (source.title, source.doi) == ("Paper 10.5555/b", "10.5555/a")


def test_a_bad_address_names_its_variable(monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_ARXIV_URL", "nowhere")
    with pytest.raises(ClaimgraphError, match="CLAIMGRAPH_ARXIV_URL"):
        Arxiv()


def test_arxiv_is_asked_in_batches_three_seconds_apart(services):
    ids = [f"2401.{number:05}" for number in range(150)]
    for id_ in ids[1:]:
        services.paper(id_, title=f"On {id_}")
    with Arxiv() as arxiv:
        papers = arxiv.papers(ids)
    assert {id_: paper.source.title for id_, paper in papers.items()} == {i: f"On {i}" for i in ids[1:]}
    assert services.times == [0, 3]


def test_a_malformed_id_does_not_cost_the_others(services):
    services.paper("hep-ex/0307015", title=r"Decay of $\alpha$")
    with Arxiv() as arxiv:
        (paper,) = arxiv.papers(["2413.00001", "hep-ex/0307015"]).values()
    assert (paper.source.title, paper.source.year, paper.source.status) == ("Decay of α", 2024, "preprint")


@pytest.mark.parametrize("body", ["<html>Sign in</html>", "Rate exceeded."])
def test_a_page_that_is_no_feed_is_not_an_unknown_paper(services, body):
    services.script = [(200, {}, body)]
    with Arxiv() as arxiv, pytest.raises(http.ServiceError, match="cannot be understood"):
        arxiv.papers(["2401.01230"])
