import unicodedata

import pytest

import claimgraph
from claimgraph.linking.addresses import assign_addresses
from support.bases import codes, page


def edges(base):
    return [(edge.source, edge.relation, edge.target) for edge in base.edges]


def test_an_alias_is_found_whatever_the_reading_order(make_base):
    base = make_base({"notes/a.md": "See [[FB task]].", "notes/z/false-belief.md": page(aliases=["FB task"])})
    assert edges(base) == [("notes/a", "mentions", "notes/z/false-belief")]
    assert [edge.source for edge in base.incoming("notes/z/false-belief")] == ["notes/a"]


def test_a_name_with_two_meanings_is_never_guessed(make_base):
    base = make_base(
        {
            "questions/q.md": "[[claims/scale]] and\n[[scale]]",
            "claims/scale.md": "",
            "notes/scale.md": "",
            "notes/n.md": page("[[scale]]", supports="scale", evidence="10.5555/a"),
        }
    )
    (found,) = base.diagnostics
    assert (found.code, found.line, found.message) == (
        "ambiguous-link",
        2,
        "`scale` could be `claims/scale` or `notes/scale`.",
    )
    assert {("notes/n", "supports", "claims/scale"), ("notes/n", "mentions", "notes/scale")} < set(
        edges(base)
    )


def test_names_are_tried_as_path_then_alias_then_title_and_exact_case_first(make_base):
    base = make_base(
        {
            "notes/x/one.md": "",
            "notes/y/One.md": "",
            "notes/aliased.md": page(aliases=["ONE", "two"]),
            "notes/titled.md": page(title="two"),
            "notes/headed.md": "# Three\n",
        }
    )
    found = [base.find(name).id for name in ("one", "One", "X/ONE", "two", "three", "notes/headed.md")]
    assert found == [
        "notes/x/one",
        "notes/y/One",
        "notes/x/one",
        "notes/aliased",
        "notes/headed",
        "notes/headed",
    ]
    with pytest.raises(claimgraph.ClaimgraphError, match="could be `notes/x/one` or `notes/y/One`"):
        base.find("ONE")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("warmth-cost-acuracy", "Did you mean `warmth-costs-accuracy`?"),
        ("other", "`notes/other` is a note. Name a claim, or link it in the body."),
        ("warmth-costs-accuracy, b", "Write several as a list: `supports: [warmth-costs-accuracy, b]`."),
    ],
)
def test_an_unknown_target_says_what_to_type(make_base, typed, hint):
    files = {"claims/warmth-costs-accuracy.md": "", "claims/b.md": "", "notes/other.md": ""}
    (found,) = make_base(files | {"notes/n.md": page(title="N", supports=typed)}).diagnostics
    assert (found.code, found.path, found.line, found.hint) == ("unknown-target", "notes/n.md", 3, hint)


def test_an_ambiguous_target_is_an_error(make_base):
    base = make_base({"notes/x/a.md": "", "notes/y/a.md": "", "notes/n.md": page(extends="a")})
    assert (codes(base), edges(base)) == ([("ambiguous-target", "notes/n.md", 2)], [])


def test_written_both_ways_a_stance_is_direct(make_base):
    base = make_base(
        {"claims/c.md": "", "notes/n.md": page(supports=[{"to": "c", "indirect": "Why."}, "claims/c"])}
    )
    assert [(edge.indirect, edge.why) for edge in base.edges] == [(False, "")]


def test_an_identifier_finds_its_source_or_makes_one(make_base):
    evidence = [
        "https://arxiv.org/abs/2401.01230v3",
        "DOI:10.5555/New",
        "10.5555/new",
        "https://example.org/p",
    ]
    base = make_base({"sources/known.md": page(arxiv="2401.01230"), "notes/n.md": page(evidence=evidence)})
    assert [(source.id, source.incomplete) for source in base.sources] == [
        ("sources/doi:10.5555/new", True),
        ("sources/known", False),
        ("sources/url:https://example.org/p", True),
    ]
    assert (len(base.edges), base.diagnostics) == (3, ())
    assert base.find("10.5555/NEW").id == base.find("sources/doi:10.5555/new").id


def test_only_cited_entries_become_items_and_a_file_overrides_field_by_field(make_base):
    entries = "".join(f"@article{{{key}, title={{T {key}}}, journal={{J}}, year=2020}}\n" for key in "abcd")
    base = make_base(
        {
            "sources/refs.bib": entries,
            "sources/b.md": page(year=2021),
            "notes/n.md": page(evidence="a"),
            "notes/draft.md": page(evidence="d", draft=True),
        }
    )
    assert [(s.title, s.year, s.status) for s in base.sources] == [
        ("T a", 2020, "reviewed"),
        ("T b", 2021, "reviewed"),
    ]
    assert [source.id for source in base.library] == ["sources/c", "sources/d"]


def test_a_draft_leaves_no_trace(make_base):
    files = {
        "claims/c.md": "",
        "claims/secret.md": page(draft=True, suports="nothing"),
        "notes/d.md": page(draft="yes", evidence="10.5555/d", supports="c"),
        "notes/n.md": page("[[d]] [[secret#Part]]", extends="d", supports="secret"),
    }
    base = make_base(files)
    assert (list(base.items), base.edges, base.diagnostics) == (["claims/c", "notes/n"], (), ())
    assert make_base(files, drafts=True).standing("c").name == "one-for"


def test_two_files_with_one_id(make_base):
    base = make_base(
        {
            f"notes/{unicodedata.normalize(form, 'é')}.{suffix}": ""
            for form, suffix in (("NFC", "md"), ("NFD", "markdown"))
        }
    )
    assert ([d.code for d in base.diagnostics], list(base.items)) == (["duplicate-id"], ["notes/é"])


def test_addresses():
    plain = {
        "notes/Model 2.5 results": "notes/model-2.5-results/",
        "notes/Who's asking?": "notes/who-s-asking-/",
        "notes/Été/实验": "notes/été/实验/",
        "notes/index": "notes/index/",
        "sources/doi:10.5555/a": "sources/doi-10.5555/a/",
    }
    hashed = [
        "notes/A b",
        "notes/a-b",
        "notes/🙂",
        "notes/🙃",
        f"notes/{'é' * 50}",
        "notes/index.html",
        "sources/url:https://x/../../..",
    ]
    addresses = assign_addresses([*plain, *hashed])
    assert {id_: addresses[id_] for id_ in plain} == plain
    assert len(set(addresses.values())) == len(addresses)
    for id_ in hashed:
        parts = addresses[id_].split("/")[:-1]
        assert all(part.strip(".") and len(part.encode()) <= 89 for part in parts)
        assert len(parts[-1].rpartition("-")[2]) == 8


def test_a_file_named_like_anothers_hashed_address_gets_its_own():
    taken = assign_addresses(["notes/a", "notes/A"])["notes/a"]
    assert len(set(assign_addresses(["notes/a", "notes/A", taken[:-1]]).values())) == 3


def test_a_web_address_that_two_studies_share_is_never_guessed(make_base):
    source = page(url="https://example.org/a")
    base = make_base(
        {"sources/a.md": source, "sources/b.md": source, "notes/n.md": page(evidence="https://example.org/a")}
    )
    assert (codes(base), edges(base)) == ([("ambiguous-target", "notes/n.md", 2)], [])


def test_the_hint_for_a_mistyped_block_can_be_typed(make_base):
    (found,) = make_base({"notes/a.md": "[[b#^blx]]", "notes/b.md": "Text. ^blk"}).diagnostics
    assert found.hint == "Did you mean `#^blk`?"


def test_nothing_in_html_code_is_a_link(make_base):
    base = make_base({"notes/a.md": "Use <code>m[[b]] ![[b]] [@s]</code>, not [[b]].", "notes/b.md": ""})
    body = base.items["notes/a"].body
    assert (codes(base), len(body.links), body.text) == ([], 1, "Use m[[b]] ![[b]] [@s], not b.")
