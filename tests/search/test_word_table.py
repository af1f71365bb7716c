"""Numbering words in bulk gives what numbering each one does."""

from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

from claimgraph.search import word_table

# Words that agree in their first 8, 15 or 16 bytes, which is as far as the table looks.
WORDS = st.builds(str.__add__, st.sampled_from(["", "a" * 7, "a" * 14, "é" * 8]), st.text("ab信", max_size=3))


@given(st.lists(st.lists(WORDS).map(" ".join), max_size=4), st.sampled_from([1, 3, 17]))
def test_it_agrees_however_crowded_it_is(texts, bits):
    known = {}

    def number(word):
        return known.setdefault(word, len(known))

    with mock.patch.object(word_table, "_SLOT_BITS", bits):
        table = word_table.WordTable(number)
        for text in texts:
            numbers, starts = table.numbers(text.encode())
            assert numbers.tolist() == list(map(number, text.split()))
            assert [text.encode()[start:].split()[0].decode() for start in starts] == text.split()


def test_a_word_that_it_holds_is_not_asked_for_again():
    number = mock.Mock(side_effect=len)
    table = word_table.WordTable(number)
    table.numbers(b"nap sleeplessness")
    assert table.numbers(b" sleeplessness  nap nap")[0].tolist() == [13, 3, 3]
    assert number.call_count == 2
