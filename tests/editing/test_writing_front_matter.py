import datetime

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.editing.front_matter import render_front_matter, set_key

REVIEW = {"date": datetime.date(2031, 3, 1), "evidence": "1:20"}
NEW = '{date: 2031-03-01, evidence: "1:20"}'


def test_new_front_matter_is_tidy():
    fields = {
        "title": "Minds: a study",
        "authors": ["Lee, A."],
        "year": 2031,
        "venue": None,
        "doi": "10.5555/a",
        "arxiv": "2401.01230",
        "evidence": [{"source": "a", "read": "full"}],
        "tags": [],
    }
    assert render_front_matter(fields) == (
        '---\ntitle: "Minds: a study"\nauthors:\n  - Lee, A.\nyear: 2031\ndoi: 10.5555/a\n'
        'arxiv: "2401.01230"\nevidence:\n  - source: a\n    read: full\ntags: []\n---\n'
    )


@given(st.text() | st.text(alphabet="aN o:#-'\"\\[]{},?\n\t\x85\u2028😀"))
@example("No")
@example("a\n---\nintegrity: retracted")
def test_any_text_reads_back(text):
    data = set_key(render_front_matter({"a": text, "b": [text]}).encode(), "c", {"d": [text]}, "x.md")
    assert next(yaml.safe_load_all(data)) == {"a": text, "b": [text], "c": {"d": [text]}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", f"---\nreviewed: {NEW}\n---\n"),
        ("# T\nreviewed: no\n", f"---\nreviewed: {NEW}\n---\n# T\nreviewed: no\n"),
        ("\n---\na: b: c\n...", f"\n---\na: b: c\nreviewed: {NEW}\n..."),
        ("---\n  a: 1\n---\n", f"---\n  a: 1\n  reviewed: {NEW}\n---\n"),
        ("---\na: |\n  reviewed: x\n---\n", f"---\na: |\n  reviewed: x\nreviewed: {NEW}\n---\n"),
        (
            "---\nReviewed : 2030-01-01  # by us\n\n# next\na:   1\n---\n",
            f"---\nReviewed : {NEW}  # by us\n\n# next\na:   1\n---\n",
        ),
        (
            "---\nreviewed:\n    # note\n    date: 2030-01-01 # then\na: 1\n---\n",
            '---\nreviewed:\n    # note\n    date: 2031-03-01 # then\n    evidence: "1:20"\na: 1\n---\n',
        ),
        (
            '---\n"reviewed": {\n  date: x, # old\n  evidence: "a #b"\n}\na: 1\n---\n',
            f'---\n"reviewed": {NEW}\n# old\na: 1\n---\n',
        ),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_setting_a_key_changes_no_other_byte(before, after, encoding):
    for newline in ("\n", "\r\n", "\r") if before else ("\n",):
        old, new = (text.replace("\n", newline).encode(encoding) for text in (before, after))
        assert set_key(old, "reviewed", REVIEW, "q.md") == new
        assert set_key(new, "reviewed", REVIEW, "q.md") == new


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"---\na: 1\n", "never closed"), (b"---\n{a: 1}\n---\n", "one `key: value`"), (b"caf\xe9", "UTF-8")],
)
def test_a_file_that_cannot_be_edited_safely_is_refused(data, cause):
    with pytest.raises(ClaimgraphError, match=cause):
        set_key(data, "integrity", "retracted", "s.md")
