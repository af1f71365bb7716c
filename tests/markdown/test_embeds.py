"""Notes, headings and blocks shown inside other pages."""

import pytest

from support.bases import codes, page
from support.markup import elements, rendered, visible_text

TARGET = """\
# B
Intro[^1] ^intro

## One
First [[#Two]]

> ## Quoted
> Inner

### Deeper
- item ^item
- other

## Two
Second

[^1]: Foot
"""


@pytest.mark.parametrize(
    ("embed", "shown"),
    [
        ("![[b]]", "B Intro1 One First Two Quoted Inner Deeper item other Two Second Foot ↑"),
        ("![](b.md#B)", "B Intro1 One First Two Quoted Inner Deeper item other Two Second Foot ↑"),
        ("![[b#One]]", "B › One One First Two Quoted Inner Deeper item other"),
        ("![[b#Quoted]]", "B › Quoted Quoted Inner"),
        ("![[b#Two|Typed]]", "Typed Two Second"),
        ("![[b#^intro]]", "B Intro1"),
        ("![[b#^item]]", "B item"),
        ("## ![[b]]", "B"),
    ],
)
def test_what_an_embed_shows(make_base, embed, shown):
    base = make_base({"notes/a.md": embed, "notes/b.md": TARGET})
    assert (visible_text(rendered(base, "notes/a")), codes(base)) == (shown, [])


def test_ids_stay_on_their_own_page(make_base):
    code = '`<p id="x"> <a href="#y">` <b title="</cg-ref> id=">b</b> " onclick="f()"\n'
    html = rendered(
        make_base({"notes/a.md": "## One\n![[b]] ![[b]]", "notes/b.md": TARGET + code}), "notes/a"
    )
    assert [element["id"] for element in elements(html) if "id" in element] == ["one"]
    assert {"/notes/b/#fn:1", "/notes/b/#two"} <= {element["href"] for element in elements(html, "a")}
    assert '<p id="x"> <a href="#y">' in visible_text(html)
    assert elements(html, "b") == [{"title": "</cg-ref> id="}] * 2


def test_a_whole_note_brings_its_finding(make_base):
    base = make_base({"notes/a.md": "![[b]]", "notes/b.md": page(title="B", finding="x < y")})
    assert visible_text(rendered(base, "notes/a")) == "B x < y"


def test_a_cycle_ends_in_a_link(make_base):
    base = make_base({"notes/a.md": "In a ![[b]]", "notes/b.md": "In b ![[a]] ![[b]]"})
    assert (visible_text(rendered(base, "notes/a")), codes(base)) == ("In a b In b a b", [])


def test_embeds_go_eight_deep(make_base):
    base = make_base({f"notes/n{n}.md": f"Text\n\n![[n{n + 1}]]" for n in range(9)} | {"notes/n9.md": "End"})
    assert codes(base) == [("too-large", "notes/n0.md", 3)]
    assert base.diagnostics[0].message == "Embedding `n1` nests embeds more than 8 deep."
    assert visible_text(rendered(base, "notes/n1")).endswith("End")
    assert visible_text(rendered(base, "notes/n0")).endswith("n9 (too much to embed here)")


def test_embeds_that_multiply_are_bounded(make_base):
    base = make_base({f"notes/n{n}.md": f"![[n{n + 1}]] " * 30 for n in range(7)} | {"notes/n7.md": ""})
    assert rendered(base, "notes/n0").count('class="cg-embed"') == 500
    assert codes(base) == [("too-large", f"notes/n{n}.md", 1) for n in range(6)]


def test_total_size_is_bounded(make_base):
    base = make_base({"notes/a.md": "![[b]]\n" * 50, "notes/b.md": "word " * 150_000})
    assert codes(base) == [("too-large", "notes/a.md", 3)]
    assert len(rendered(base, "notes/a")) < 2_000_000
