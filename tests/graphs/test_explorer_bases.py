"""The explorer on other sorts of base, and the data that it is given."""

import pytest

from claimgraph.pages.explorer import explorer_bundles
from claimgraph.pages.shared.parts import Site
from claimgraph.publishing.tracing.earlier import EarlierLookups
from claimgraph.publishing.tracing.tracer import TraceChecker, traced, tracer_of
from support.bases import page
from support.explorer import exploring
from support.graph_bases import awkward_question, vault_with_hub
from support.graph_pages import map_faults, site_of
from support.sites import serving

BASE = {
    "questions/q.md": page(answer="Yes."),
    "claims/c.md": page(answers="q"),
    "notes/n.md": page("A body.", finding="Found.", evidence="s", supports="c"),
    "notes/plain.md": "Plain text.",
    "sources/s.md": page(year=2030),
}


@pytest.fixture(scope="module")
def vault_origin(tmp_path_factory):
    with serving(site_of(vault_with_hub(2000), tmp_path_factory.mktemp("vault"))) as origin:
        yield origin


def test_a_large_vault_opens_small_every_time(browser, vault_origin):
    with exploring(browser, vault_origin) as explorer:
        loaded = []
        explorer.tab.on(
            "request", lambda request: "/graph/data/" in request.url and loaded.append(request.url)
        )
        for _ in range(5):
            cards = explorer.open()
            assert explorer.status() == "The best-connected items. Showing 24 of 2,002 items; 1,978 hidden."
        assert "notes/hub" in cards and explorer.faults() == []
        assert loaded == [f"{vault_origin}graph/data/start.js"] * 5


def test_a_hub_is_shown_a_part_at_a_time_up_to_a_limit(browser, vault_origin):
    with exploring(browser, vault_origin) as explorer:
        cards = explorer.open(focus="notes/hub")
        assert (len(cards), cards["notes/hub"]["hidden"]) == (25, 1976)
        explorer.tab.get_by_role("button", name="Expand (1,976 hidden)").press("Enter")
        assert len(explorer.cards()) == 49
        cards = explorer.open(focus="notes/hub", open=["notes/hub"] * 100)
        assert len(cards) == 265 and explorer.faults() == []
        assert "1,737 hidden. That is the limit" in explorer.status()


def test_paths_in_a_vault(browser, vault_origin):
    with exploring(browser, vault_origin) as explorer:
        assert list(explorer.open(focus="notes/n5", to="notes/n1500")) == [
            "notes/n5",
            "notes/hub",
            "notes/n1500",
        ]
        explorer.open(focus="notes/n5", to="notes/island")
        assert explorer.status().startswith("No path joins these two.")


def test_both_views_work_from_files(browser, tmp_path):
    settings = "site_name: Offline\nuse_directory_urls: false\nplugins: [claimgraph]\n"
    origin = site_of(awkward_question() | {"mkdocs.yml": settings}, tmp_path).as_uri() + "/"
    with exploring(browser, origin, "graph/index.html") as explorer:
        explorer.open(focus="questions/awkward")
        assert "notes/withdrawn" in explorer.click("claims/unbroken")
        explorer.tab.get_by_role("button", name="Path to…").click()
        assert list(explorer.find("nothing bears")) == ["claims/unbroken", "questions/awkward", "claims/bare"]
        explorer.click("questions/awkward")
        explorer.tab.click("#cg-explorer-panel h2 a")
        explorer.tab.wait_for_url(f"{origin}questions/awkward/index.html")
        explorer.tab.goto(f"{explorer.tab.url}#cg-evidence-map")
        assert map_faults(explorer.tab) == []


def test_an_empty_base_has_a_graph_page_that_says_so(tmp_path):
    site = site_of({"notes/a.md": page(draft=True)}, tmp_path)
    assert "nothing to draw yet" in (site / "graph" / "index.html").read_text(encoding="utf-8")


def data_of(base):
    """The content of each data file, by its path."""
    bundles = explorer_bundles(base, Site("Test"))[:-1]
    return {path: content for b in bundles for path, content in b.files()}


@pytest.mark.parametrize(
    "edit",
    [
        {"questions/q.md": page(answer="No.")},
        {"questions/q.md": page(answer="Yes.", reviewed={"date": "2030-01-01", "evidence": "1:00"})},
        {"claims/c.md": page(answers={"to": "q", "indirect": True})},
        {"claims/c.md": page(answers="q", title="Renamed")},
        {"claims/c.md": page(answers="q", tags=["topic"])},
        {"notes/n.md": page("A body.", finding="Found.", evidence="s", contradicts="c")},
        {"notes/n.md": page("A body.", finding="Not found.", evidence="s", supports="c")},
        {"notes/plain.md": "Other text."},
        {"sources/s.md": page(year=2030, integrity="retracted")},
        {"sources/s.md": page(year=2031)},
    ],
)
def test_the_data_follows_an_edit_and_no_trace_hides_that(make_base, edit):
    base = traced(make_base(BASE), EarlierLookups({}))
    tracer, (shard,) = (
        tracer_of(base),
        (b for b in explorer_bundles(base, Site("Test")) if "items-" in b.prefix),
    )
    before = data_of(make_base(BASE))
    lookups = set()
    ((path, content),) = tracer.noting(shard.files, lookups)
    trace, after = tracer.hasher.hashes(lookups), make_base(BASE | edit)
    assert trace and content == before[path] and data_of(after) != before
    holds = TraceChecker(tracer_of(traced(after, EarlierLookups(tracer.hasher.records)))).holds(trace)
    assert not holds or data_of(after)[path] == content


def test_an_edit_that_the_graph_does_not_show_leaves_its_data_alone(make_base):
    edit = {"notes/n.md": page("\n\nA longer body.", finding="Found.", evidence="s", supports="c")}
    assert data_of(make_base(BASE)) == data_of(make_base(BASE | edit))


def test_a_new_note_or_title_changes_only_the_files_of_the_items_that_it_touches(make_base):
    before = data_of(make_base(vault_with_hub(1200)))
    added = data_of(make_base({"notes/a-first.md": "See [[n500]] and [[n700]]."}))
    retitled = data_of(make_base({"notes/a-first.md": "# Another title\n\nSee [[n500]] and [[n700]]."}))
    assert before.keys() == added.keys() and len(before) > 60
    assert (
        3 <= sum(before[path] != added[path] for path in before) <= 5
    )  # three shards, the index and the start
    assert sum(added[path] != retitled[path] for path in before) == 2
