import textwrap

import pytest
from markdown_it import MarkdownIt

import claimgraph
from claimgraph.evidence import wording
from claimgraph.exports.text import markdown_text
from support.export_cases import AWKWARD, generated_titles, page, shown

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def inline_tokens(markdown):
    return [block.children for block in MARKDOWN.parse(markdown) if block.type == "inline"]


def test_a_brief_holds_the_evidence_and_needs_no_other_file(case):
    blocks = inline_tokens(case.export("markdown").decode())
    tokens = [token for block in blocks for token in block]
    assert not [token for token in tokens if token.type in ("html_inline", "image")]
    assert all(token.attrs["href"].startswith("http") for token in tokens if token.type == "link_open")
    text = "\n".join("".join(token.content for token in block) for block in blocks)
    assert case.base.settings.name in text and case.base.settings.license in text
    base = case.base.without(*case.options.get("without", ()))
    for question in case.of_kind("question"):
        tally = base.tally(question["id"])
        claims = [edge.source for edge in base.incoming(question["id"], "answers")]
        expected = [question["title"], question["answer"], " · ".join(wording.tally_parts(tally))]
        expected += [base.items[claim].title for claim in claims]
        expected += [wording.reason(base.standing(claim)) for claim in claims]
        expected += [base.items[note].finding for note in tally.notes]
        expected += [
            s.title for id_ in tally.studies + tally.studies_set_aside for s in base.studies[id_].sources
        ]
        assert [words for words in expected if shown(words) not in text] == []


def test_anyone_s_text_stays_text_wherever_it_stands():
    for title in [*AWKWARD, *generated_titles(1500, seed=3), "1.", "2) b", "---", "- a", "+", "&lt;"]:
        for before in ("", "- ", "## "):
            (tokens,) = inline_tokens(before + markdown_text(title))
            assert [(token.type, token.content) for token in tokens] == [("text", shown(title))]


def brief_of(make_base, body, **options):
    files = {
        "questions/q.md": page(textwrap.dedent(body), title="Q?", answer="Yes."),
        "notes/n.md": page(title="A note", evidence="s"),
        "notes/secret.md": page(title="Unpublished", draft=True),
        "sources/s.md": page(title="First paper", authors=["One"], year=2030),
        "sources/t.md": page(title="Second paper", authors=["Two"], year=2031, integrity="retracted"),
    }
    return claimgraph.export(make_base(files), format="markdown", question="q", **options).decode()


def test_links_become_citations_with_references(make_base):
    brief = brief_of(make_base, "[[n]], [[n|in other words]] [@t, p. 4] and [[secret]].")
    assert (
        "\nA note (One 2030), in other words (One 2030) (Two 2031, retracted study, p. 4) and secret.\n"
        in brief
    )
    assert "\n- One 2030: One. First paper.\n- Two 2031: RETRACTED. Two. Second paper.\n" in brief
    assert "Unpublished" not in brief


def test_it_says_what_was_left_out(make_base):
    brief = brief_of(make_base, "[[n]]", without="s")
    assert "**Left out:** sources/s." in brief and "0 studies" in brief and "First paper" not in brief


@pytest.mark.parametrize(
    "body",
    [
        "Some **bold** *and* `a < b` [web](https://example.org/a_b) with 2 \\* 3.\n\n### Heading\n\nMore.",
        "- one\n  1. two\n  2. three\n- four",
        "Look\\![here](https://example.org/a.png)",
        "> Quoted\n>\n> twice",
        "| a | b |\n|---|---|\n| 1 \\| 2 | **3** |",
        "````\n```\n<b>x</b>\n\n\n\n# y\n````",
        "`` a`b ``",
    ],
)
def test_the_synthesis_keeps_its_structure(make_base, body):
    synthesis = brief_of(make_base, body).partition("## Synthesis\n\n")[2].rpartition("\n\n---\n")[0]
    assert MARKDOWN.render(synthesis) == MARKDOWN.render(body)
