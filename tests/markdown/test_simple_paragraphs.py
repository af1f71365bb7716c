"""The quick way of reading a paragraph gives what the parser gives."""

from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from claimgraph.reading.markdown import blocks, inline_writer, parse_body
from claimgraph.reading.markdown.inlines import simple_pieces

SIMPLE = [
    "word",
    "é 信",
    " ",
    " ",
    ". ",
    "(",
    ")",
    "\n",
    "*a b*",
    "**a**",
    "[[a]]",
    "[[a#h|b *c*]]",
    "[[ a ]]",
]
ODD = [
    "*",
    "**",
    "[[",
    "]]",
    "[",
    "!",
    "_",
    ">",
    "<b>",
    "  \n",
    "www.example.org",
    "(https://example.org)",
    "²",
]


def test_it_is_taken():
    assert simple_pieces("A **b** (*c*).") == ["A ", ("strong", "b"), " (", ("em", "c"), ")."]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(SIMPLE * 4 + ODD), max_size=10).map("".join))
def test_it_agrees_with_the_parser(text):
    with mock.patch.object(inline_writer, "simple_pieces", return_value=None):
        parsed = parse_body(text)
    assert parse_body(text) == parsed


LINES = [
    "",
    "",
    " \t",
    "Text [[a]].",
    "  More ",
    "    code",
    "# H",
    "- a",
    "> b",
    "===",
    "$$",
    "a | b",
    "-|-",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from([*LINES, "Named ^id", "%%", "[a]: b", "<div>"]), max_size=8).map("\n".join))
def test_a_paragraph_of_one_line_agrees_with_the_parser(text):
    with mock.patch.object(blocks, "_one_line_paragraph", return_value=False):
        parsed = parse_body(text)
    assert parse_body(text) == parsed


def test_a_block_id_stays_in_its_own_note():
    assert 'id="block:id"' in parse_body("Named ^id\n\nText").html
    assert parse_body("Text").html == "<p>Text</p>"
