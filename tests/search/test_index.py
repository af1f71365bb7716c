import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimgraph import load
from claimgraph.pages.search import search_bundles
from claimgraph.pages.shared.parts import DocsPage, Site
from claimgraph.search import counts, index, shards, words
from claimgraph.search.documents import Document
from claimgraph.search.numbering import number_documents
from support.bases import page, write_files
from support.searchable import CONFIG, FILES

SITE = Site("Naps", docs=(DocsPage("guide/", "Installing", ""),))
MANY = {f"notes/more-{n}.md": page(f"Word{n} here") for n in range(300)}
VARIED = {f"notes/varied-{n}.md": page(f"Word{n} here", title=f"{n}x {n}y {n}z") for n in range(300)}
META = "assets/claimgraph/search/items/index/meta.js"


def published(root, site=SITE):
    return {path: data for bundle in search_bundles(load(root), site) for path, data in bundle.files()}


@pytest.mark.parametrize(
    "change",
    [
        {"notes/quiz.md": page("Aardvarks replace every earlier word, and ToM too.")},
        {"notes/added.md": page("Aardvarks")},
        {"notes/quiz.md": page(draft=True)},
        {"mkdocs.yml": CONFIG.replace("mind reading", "belief")},
    ],
)
def test_remembered_counts_give_the_same_bytes_as_a_cold_start(tmp_path, change):
    before = published(write_files(tmp_path / "warm", FILES | MANY))
    warm = published(write_files(tmp_path / "warm", change))
    assert warm == published(write_files(tmp_path / "cold", FILES | MANY | change))
    assert warm != before


def test_an_edit_tokenises_one_note_and_changes_one_file_of_cards(tmp_path, monkeypatch):
    before = published(write_files(tmp_path, FILES | MANY))
    counted, count = [], counts._count
    monkeypatch.setattr(counts, "_count", lambda found, *rest: counted.extend(found) or count(found, *rest))
    after = published(write_files(tmp_path, {"notes/cat.md": page("kitten")}))
    assert [document.id for document in counted] == ["notes/cat"]
    assert sum("/cards/" in path and after[path] != before[path] for path in after) == 1


def test_the_size_of_blocks_and_batches_does_not_matter(tmp_path, monkeypatch):
    whole = published(write_files(tmp_path / "a", FILES))
    monkeypatch.setattr(index, "_BLOCK", 7)
    monkeypatch.setattr(counts, "_BATCH", 3)
    assert published(write_files(tmp_path / "b", FILES)) == whole


def test_nothing_unpublished_is_in_any_file(tmp_path):
    everything = b"".join(published(write_files(tmp_path, FILES)).values()).lower()
    assert b"tarball" in everything
    for secret in (b"embargo", b"clandestin", b"furtiv", b"confidenti", b"forthcom"):
        assert secret not in everything
    assert b"tarbal" not in b"".join(published(tmp_path, Site("Without the guide")).values())


def test_snippets_have_the_titles_that_links_show(tmp_path):
    body = "See [[cat]], [[cat|this]], [[draft]] and [@withdrawn, p. 4]."
    files = published(write_files(tmp_path, FILES | {"notes/links.md": body}))
    assert b"See One, this, draft and (Hammocks, p. 4)." in b"".join(files.values())


def rewritten(root, change):
    before = published(write_files(root, FILES | VARIED))
    after = published(write_files(root, change))
    return [
        path.split("/search/")[1]
        for path in before.keys() | after.keys()
        if before.get(path) != after.get(path)
    ]


@pytest.mark.parametrize("name", ["added", "varied-7"])
def test_adding_or_retitling_a_note_rewrites_only_its_card_and_its_words(tmp_path, monkeypatch, name):
    monkeypatch.setattr(shards, "SHARD_SIZE", 200)
    changed = rewritten(tmp_path, {f"notes/{name}.md": page("Word7 here", title="Aardvarks yawn")})
    assert sum("/terms/" in path for path in published(tmp_path)) > 100
    assert sum("/cards/" in path for path in changed) == 1
    assert 2 <= sum("/terms/" in path for path in changed) <= 5  # the words that came or went
    assert len(changed) <= 10


@given(st.sets(st.text("ab", max_size=9), max_size=80), st.randoms())
def test_numbers_are_distinct_and_in_range_whatever_the_order(names, chance):
    found = [Document(name, "note", "", "", (), (), "", "") for name in sorted(names)]
    numbering = number_documents(found)
    assert numbering == number_documents(chance.sample(found, len(found)))
    assert numbering.numbers == sorted(set(numbering.numbers) & set(range(numbering.ends[-1])))


def test_files_that_depend_on_numbers_move_when_all_the_numbers_change(tmp_path):
    before = published(write_files(tmp_path, FILES))
    after = published(write_files(tmp_path, MANY))
    assert [path for path in before.keys() & after.keys() if "/items/" in path] == [META]


def test_an_empty_base_has_an_index_and_gains_little_from_english(tmp_path):
    files = published(write_files(tmp_path, {"notes/.keep": ""}))
    assert META in files
    assert sum(map(len, files.values())) < 550_000


@given(st.text("0123456789.- aé信\ud800", max_size=20))
def test_numbers_in_names_are_found_where_the_pattern_finds_them(text):
    assert [m.span() for m in words._name_ends(text)] == [m.span() for m in words._NAME_END.finditer(text)]
