"""The html export, in a browser."""

import claimgraph
from claimgraph.exports.viewer import MOST_DRAWN
from support.export_cases import AWKWARD, page
from support.sites import PHONE, watched_page
from support.tools import require_node_module

CHOOSE = """(ids) => ids.map((id) => {
  showInPanel(itemDetails(indexOf.get(id)));
  return document.querySelector("#details h2").textContent;
})"""


def test_it_draws_everything_offline_and_titles_stay_text(case, browser, tmp_path):
    case.export("html", path := tmp_path / "graph.html")
    with watched_page(browser, path.as_uri()) as tab:
        tab.goto(f"{path.as_uri()}#view=Overview")
        assert tab.evaluate("network.body.data.nodes.length") == len(case.nodes)
        drawn = [edge for edge in case.edges if edge["relation"] not in ("mentions", "start_with")]
        assert tab.evaluate("network.body.data.edges.length") == len(drawn)
        assert tab.evaluate(CHOOSE, list(case.nodes)) == [node["title"] for node in case.nodes.values()]
        assert case.base.settings.name in tab.text_content("#credit")
        assert "contradicts" in tab.inner_text("#legend")


def test_choosing_finding_and_going_back(awkward_base, browser, tmp_path):
    claimgraph.export(awkward_base, path := tmp_path / "graph.html", question="q1")
    with watched_page(browser, path.as_uri()) as tab:
        tab.goto(path.as_uri())
        spot = tab.evaluate("network.canvasToDOM(network.getPosition(indexOf.get('claims/c1')))")
        tab.click("#graph canvas", position=spot)
        assert tab.text_content("#details h2") == AWKWARD[1]
        assert tab.text_content("#details .caption") == "Indirect evidence only"
        assert "No study here tests it directly." in tab.text_content("#details")
        assert "contradicted by" in tab.text_content("#details")
        tab.evaluate((require_node_module("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
        assert [fault["id"] for fault in tab.evaluate("axe.run()")["violations"]] == []
        tab.fill("#find", "BARE")
        tab.press("#details button", "Enter")
        tab.wait_for_selector("#details h2:text-is('bare')")
        tab.go_back()
        tab.wait_for_selector("#details .caption:text-is('Indirect evidence only')")
        tab.uncheck("[name=source]")
        assert tab.inner_text("#status") == "Showing 3 of 7 items"
        tab.set_viewport_size(PHONE)
        tab.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")


def test_a_hub_is_bounded_and_says_what_it_hides(make_base, browser, tmp_path):
    base = make_base(
        {"claims/hub.md": page(), **{f"notes/n{n}.md": page(supports="hub") for n in range(400)}}
    )
    claimgraph.export(base, path := tmp_path / "graph.html")
    with watched_page(browser, path.as_uri()) as tab:
        tab.goto(f"{path.as_uri()}#view=Overview")
        assert tab.inner_text("#status") == f"Showing {MOST_DRAWN} of 401 items"
        tab.fill("#find", "hub")
        tab.click("#details button")
        tab.wait_for_selector("text=and 350 more")
        assert tab.inner_text("#status") == "Showing 41 of 401 items; no room for 360 related to this one"
