"""What holds for any body."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.fuzz import BODY_PIECES, FIELD_PIECES, check_body, check_front_matter
from claimgraph.reading.markdown import anchor_id, name_spans, parse_body

# "NAME" is where a link's name goes. The decoys repeat a name where it is no link.
LINKS = (
    "[[NAME]]",
    "[[NAME#H\\|same]]",
    "![[NAME]]",
    "[same](NAME)",
    "![same](<NAME#h> 'same')",
    "[@NAME, p. 4]",
)
DECOYS = (
    "`[[same]]`",
    "%%[[same]] secret%%",
    "\\[[same]]",
    "$[[same]]$",
    "<!--[[same]]-->",
    "same",
    "*é信*.",
)
LINES = (
    *("{}", "## {} ##", "{}\n---", "> {}", "> [!tip] {}", "> > 1. x\n> > \t{}", "- [x] {} ^id", "-\t{}"),
    *("| same |\n|-|\n| {} |", "[^same]: {}", "%%\nsecret [[same]]\n\n%%\n{}", "```\n[[same]]\n```\n{}"),
)
blocks = st.tuples(st.sampled_from(LINES), st.lists(st.sampled_from(LINKS + DECOYS), max_size=5))
templates = st.lists(blocks, max_size=6).map(
    lambda parts: "\n\n".join(line.format(" ".join(["x", *words])) for line, words in parts)
)


@given(templates)
@settings(max_examples=300)
def test_exactly_the_links_written_are_found_where_they_were_written(template):
    text = template.replace("NAME", "same")
    written = [index for index in range(len(template)) if template.startswith("NAME", index)]
    body, spans = parse_body(text, 7), name_spans(text)
    assert sorted(spans) == [(index, index + 4) for index in written]
    assert [link.line for link in body.links] == [7 + text.count("\n", 0, start) for start, _ in spans]
    assert {link.name for link in body.links} <= {"same"}
    assert "secret" not in repr(body)


@given(st.lists(st.sampled_from(BODY_PIECES), max_size=30).map("".join) | st.text(max_size=60))
@settings(max_examples=400)
def test_any_text_gives_safe_html_and_links_in_their_places(text):
    check_body(text)


@given(st.lists(st.sampled_from(FIELD_PIECES), max_size=20).map("".join))
@example("draft: 03/01/2025")
def test_any_front_matter_gives_an_item_or_a_message(text):
    check_front_matter("\n" + text)


@given(st.text(st.characters(categories=("L", "M", "N", "So"), include_characters=" -?:,"), min_size=1))
def test_a_heading_is_found_by_its_text_and_by_its_id(heading):
    (id_,) = parse_body(f"## {heading}").anchors
    assert anchor_id(heading) == anchor_id(id_) == id_
