"""What must hold on every kind of page: links, small screens and accessibility."""

from urllib.parse import unquote, urljoin, urlsplit

import pytest

from support.markup import elements
from support.site_cases import REAL_QUESTION
from support.sites import PHONE, serving, watched_page
from support.tools import require_node_module

REAL_PAGES = [
    "",
    REAL_QUESTION,
    "sources/lupu2025/",
    "gaps/",
    "graph/",
    "data/",
    "search/?q=empathy",
    "format/",
]
ODD_PAGES = [
    "questions/tea/index.html?reviewed=only",
    "questions/index.html",
    "claims/helps/index.html",
    "claims/index.html?sort=standing",
    "notes/helped/index.html",
    "notes/typo/index.html",
    "notes/hub/links--3/index.html",
    "claims/crowded/notes--3/index.html",
    "sources/pulled/index.html",
    "topics/tea/index.html",
    "topics/page--2/index.html",
    "gaps/unread--3/index.html",
]
AXE = """async (scheme) => {
  document.body.dataset.mdColorScheme = scheme;
  for (const animation of document.getAnimations()) animation.finish();
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return grave.map(({ id, nodes }) => `${scheme}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
# Material hides what overflows the page, so a page that does not scroll may still have lost its right edge.
TOO_WIDE = """() => {
  const scrolls = (e) =>
    e !== document.body && (getComputedStyle(e).overflowX !== "visible" || scrolls(e.parentElement));
  const all = [...document.querySelectorAll(".md-content *")].filter((e) => e.checkVisibility());
  const wide = all.filter((e) => e.getBoundingClientRect().right > innerWidth + 1);
  const cut = wide.filter((e) => !scrolls(e.parentElement)).map((e) => e.outerHTML.slice(0, 120));
  return document.documentElement.scrollWidth > innerWidth ? ["the page", ...cut] : cut;
}"""


def dead_links(site):
    files = {f"/{path.relative_to(site).as_posix()}": path for path in site.rglob("*") if path.is_file()}
    tags = {
        name: elements(path.read_text(encoding="utf-8"))
        for name, path in files.items()
        if name.endswith(".html")
    }
    ids = {name: {tag.get("id") for tag in found} for name, found in tags.items()}
    dead, followed = [], 0
    for name, found in tags.items():
        for link in {tag.get(key) for tag in found for key in ("href", "src", "action")} - {None}:
            if urlsplit(link).scheme:
                continue
            target = urlsplit(urljoin(f"https://example.org/top{name}", link))
            path = unquote(
                target.path if name == "/404.html" and link[0] == "/" else target.path.removeprefix("/top")
            )
            path += "index.html" * path.endswith("/")
            anchor = "" if target.fragment.startswith("focus=") else unquote(target.fragment)
            from_top = target.path.startswith("/top/") or name == "/404.html"
            if not from_top or path not in files or (anchor and path in ids and anchor not in ids[path]):
                dead.append((name, link))
            followed += 1
    assert followed > len(tags) * 10
    return dead


def test_no_link_or_anchor_is_dead(real_site, odd_site):
    assert dead_links(real_site) == []
    assert dead_links(odd_site) == []


def test_without_scripts_a_phone_shows_answer_and_tally_at_once(browser, real_url, real_base):
    with watched_page(browser, real_url, viewport=PHONE, java_script_enabled=False) as tab:
        for question in real_base.questions:
            tab.goto(real_url + real_base.address(question.id))
            for part in (".cg-answer", ".cg-byline"):
                box = tab.locator(part).bounding_box()
                assert 0 < box["y"] < box["y"] + box["height"] <= PHONE["height"]
            assert tab.evaluate(TOO_WIDE) == []
            assert tab.locator("#cg-what-if").is_hidden()


@pytest.mark.parametrize("scripts", [False, True])
def test_no_page_is_wider_than_a_phone(browser, real_url, odd_url, scripts):
    awkward = [
        "",
        "questions/awkward/",
        "questions/evil/",
        "claims/unbroken/",
        "notes/withdrawn/",
        "notes/evil-note/",
    ]
    odd = [*ODD_PAGES, *(f"{address}index.html" for address in (*awkward, "sources/evil-source/", "gaps/"))]
    for root, addresses in ((real_url, REAL_PAGES), (odd_url, odd)):
        with watched_page(browser, root, viewport=PHONE, java_script_enabled=scripts) as tab:
            for address in addresses:
                tab.goto(root + address)
                assert tab.evaluate(TOO_WIDE) == [], address


def faults(tab):
    tab.add_script_tag(path=require_node_module("axe-core") / "axe.min.js")
    return [fault for scheme in ("default", "slate") for fault in tab.evaluate(AXE, scheme)]


@pytest.mark.parametrize("address", REAL_PAGES)
def test_axe_finds_nothing_grave_in_the_real_site(real, address):
    real.goto(address or "./", wait_until="networkidle")
    assert faults(real) == []


@pytest.mark.parametrize("address", ODD_PAGES)
def test_axe_finds_nothing_grave_in_the_odd_site(odd, address):
    odd.goto(address)
    if "?" in address:
        odd.locator(".cg-outcome p, .cg-count:has-text('matching')").first.wait_for()
    assert faults(odd) == []


def test_axe_finds_nothing_grave_on_a_phone_or_in_the_page_for_a_lost_address(browser, real_site):
    with serving(real_site) as origin, watched_page(browser, origin, viewport=PHONE) as tab:
        for address in ("404.html", "claims/reasoning-models-score-lower/"):
            tab.goto(origin + address)
            assert faults(tab) == []
