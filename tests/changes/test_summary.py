"""What reviewers read on GitHub: the Markdown summary, its map, and annotations."""

import html
import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from claimgraph.changes.compare import Comparison
from claimgraph.changes.formats import as_markdown
from claimgraph.changes.git import Baseline
from support.bases import page, run, write_files
from support.repositories import SMALL_BASE, repository
from support.sites import watched_page
from support.tools import require_node_module

AWKWARD = [
    "# <b>a</b> & [b](https://example.org) ![c](d) *e* `f` | ~~g~~ $h$ \\",
    '1. "]) --> x ``` %% #35; @someone :smile: www.example.org',
    "::error::\x1b[31m - a",
]


def summary(tmp_path, words):
    root = repository(tmp_path, SMALL_BASE)
    changed = {
        "claims/recall.md": page(title=words, answers="breaks"),
        "notes/a`b_c.md": page(title=words, finding=words, evidence="10.5555/x", contradicts="recall"),
    }
    return run(write_files(root, changed), "diff", "--format", "markdown").stdout


@pytest.mark.parametrize("words", AWKWARD)
def test_text_stays_text_in_markdown(tmp_path, words):
    markdown = summary(tmp_path, words)
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)
    assert set(re.findall(r"<(\w+)", rendered)) == {"h2", "h3", "p", "strong", "ul", "li", "code", "pre"}
    prose = html.unescape(re.sub(r"(?s)<pre>.*</pre>", "", rendered))
    assert not re.search(r"@someone|:smile:|https://|www\.|\x1b", prose)
    shown = words.replace("\x1b", "\ufffd")
    assert f"<li>{shown} (notes/a`b_c)" in prose.replace("\u2060", "")


def test_mermaid_draws_the_map_with_titles_as_text(tmp_path, browser):
    script = require_node_module("@mermaid-js/tiny") / "dist" / "mermaid.tiny.js"
    with watched_page(browser, "about:") as tab:
        tab.add_script_tag(path=script)
        for number, words in enumerate(AWKWARD[:2]):
            (source,) = re.findall(r"(?s)```mermaid\n(.*?)\n```", summary(tmp_path / str(number), words))
            tab.evaluate("async s => document.body.innerHTML = (await mermaid.render('m', s)).svg", source)
            assert [label.split("\n") for label in tab.locator(".node .nodeLabel").all_inner_texts()] == [
                ["Several teams for → Contested", words],
                ["New note", words],
                ["Question", "Do breaks help?"],
            ]


def test_a_huge_change_fits_in_a_job_summary(make_base, tmp_path):
    def files(mark, stance):
        for number in range(130):
            words = f"{mark}{number}" + "@a" * 400
            yield f"questions/{number}.md", page(title=words, answer=words)
            yield f"claims/{number}.md", page(title=words, answers=str(number))
            yield f"notes/{number}.md", page(title=words, evidence="10.5555/x", **{stance: str(number)})
            yield f"notes/{mark}{number}.md", page(title=words, finding=words, qualifies=str(number))

    before = make_base(dict(files("a", "supports")))
    markdown = as_markdown(
        Comparison(before, make_base(dict(files("b", "contradicts")))), Baseline("main", "0")
    )
    assert len(markdown.encode()) < 900_000
    assert "130 standings change" in markdown
    assert "more. `claimgraph diff` lists them all." in markdown
    assert "The map shows only part" in markdown
    assert len(re.findall(r'^  n\d+\("', markdown, re.M)) <= 42


def test_annotations_are_escaped_and_name_files_from_the_top_of_the_repository(tmp_path):
    name = "a,line=9::b%0A\n::error::c.md"
    root = repository(tmp_path, {f"lab/notes/{name}": page(supports="50% of\n::stop-commands::x")}) / "lab"
    result = run(root, "check", "--format", "github")
    lines = result.stdout.splitlines()
    assert (result.exit_code, [line.split()[0] for line in lines]) == (
        1,
        ["::error", "::warning"][: len(lines)],
    )
    properties, message = lines[0].removeprefix("::error ").split("::", 1)
    assert {key: unquote(value) for key, value in (pair.split("=", 1) for pair in properties.split(","))} == {
        "file": f"lab/notes/{name}",
        "line": "2",
        "title": "unknown-target",
    }
    assert "`50%25 of ::stop-commands::x`" in message
    assert unquote(message).count("\n") == 1  # between the message and its hint
