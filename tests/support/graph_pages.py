"""Reading the two graph views in a browser."""

import contextlib
from itertools import combinations
from urllib.parse import urlencode

from support.bases import write_files
from support.sites import build_site, watched_page

# Every line of text that can be seen in the map, with the label that holds it.
_LINES_OF_MAP = """() => {
  const map = document.querySelector(".cg-map");
  const labels = `.cg-map-claim, .cg-map-stance, .cg-map-note, .cg-map-study, .cg-map-fold, .cg-map-heads > *,
    summary, p, li, figcaption`;
  const all = [...map.querySelectorAll(labels)];
  const drawn = getComputedStyle(map.querySelector(".cg-map-grid")).display === "grid";
  const walker = document.createTreeWalker(map, NodeFilter.SHOW_TEXT);
  const lines = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!data.trim() || !parentElement.checkVisibility() || (drawn && parentElement.closest(".cg-map-again"))) continue;
    const label = parentElement.closest(labels);
    const holder = (getComputedStyle(label).display === "inline" ? map : label).getBoundingClientRect();
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A font's own box may be taller than the line that it is set on, so take the middle of it.
      const trim = (bottom - top) / 6;
      const cut = [holder, map.getBoundingClientRect(), { left: 0, right: innerWidth }].some(
        (box) => left < box.left - 1 || right > box.right + 5 || bottom - trim > box.bottom);
      lines.push({ text: data, label: all.indexOf(label), left, right, top: top + trim, bottom: bottom - trim, cut });
    }
  }
  return lines;
}"""

_CARDS = """async () => {
  const drawn = () => window.claimgraph?.explorer?.shown && !document.querySelector(".cg-explorer[aria-busy]");
  for (let waited = 0; !drawn() && waited < 2000; waited++) await new Promise((done) => setTimeout(done, 10));
  const { scene, rectangle } = claimgraph.explorer.shown;
  const frame = document.querySelector("#cg-explorer-canvas").getBoundingClientRect();
  const ruler = document.createElement("canvas").getContext("2d");
  const overflows = (card) => ({ text, font, x, y }) =>
    x + Object.assign(ruler, { font }).measureText(text.trimEnd()).width > card.width || y + 14 > card.height;
  return [...scene.cards.values()].map((card) => {
    const { left, right, top, bottom, width } = rectangle(card);
    const text = card.texts.filter(({ colour }) => colour === "ink").map(({ text }) => text).join("");
    const inside = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
    const { id, kind } = card.item;
    const [scale, cut] = [width / card.width, card.texts.some(overflows(card))];
    const written = card.texts.map(({ text }) => text).join("");
    return { id, label: id, kind, hidden: card.hidden, text, written, left, right, top, bottom, inside, scale, cut };
  });
}"""


def site_of(files, folder):
    files = {"mkdocs.yml": "site_name: Test\nplugins: [claimgraph]\n"} | files
    return build_site(write_files(folder / "base", files), folder / "site")


def faults(boxes):
    """The texts that are cut, and the pairs from different labels that overlap."""
    return [box["text"] for box in boxes if box["cut"]] + [
        (a["text"], b["text"])
        for a, b in combinations(boxes, 2)
        if a["label"] != b["label"]
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.5
        and min(a["right"], b["right"]) - max(a["left"], b["left"]) > 0.5
    ]


def map_faults(tab):
    lines = tab.evaluate(_LINES_OF_MAP)
    assert lines
    return faults(lines)


class Explorer:
    def __init__(self, tab, address):
        self.tab = tab
        self.address = address

    def open(self, **view):
        self.tab.goto("about:blank")
        self.tab.goto(self.address + (f"#{urlencode(view, doseq=True)}" if view else ""))
        return self.cards()

    def cards(self):
        """What is drawn, by id, once drawing has finished."""
        return {card["id"]: card for card in self.tab.evaluate(_CARDS)}

    def click(self, id_):
        self.tab.evaluate("top => scrollBy(0, top - innerHeight / 2)", self.cards()[id_]["top"])
        card = self.cards()[id_]
        self.tab.mouse.click(card["left"] + 8, card["top"] + 8)
        self.tab.wait_for_function("id => claimgraph.explorer.shown.selected?.item.id === id", arg=id_)
        return self.cards()

    def find(self, words):
        """Types into the box that has focus, and takes the first match."""
        before = self.tab.url
        self.tab.keyboard.insert_text(words)
        self.tab.keyboard.press("Enter")
        self.tab.wait_for_function("before => location.href !== before", arg=before)
        return self.cards()

    def status(self):
        self.cards()
        return self.tab.text_content("#cg-explorer-status")

    def selected(self):
        self.cards()
        return self.tab.evaluate("claimgraph.explorer.shown.selected?.item.id")


@contextlib.contextmanager
def exploring(browser, origin, page="graph/", **options):
    with watched_page(browser, origin, **options) as tab:
        yield Explorer(tab, origin + page)
