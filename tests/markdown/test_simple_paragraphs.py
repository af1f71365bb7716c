"""The quick way of reading a paragraph gives what the parser gives."""

from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from claimgraph.reading.markdown import inline_writer, parse_body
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
