"""However a site was built, its bytes are those of a cold build."""

import itertools
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from benchmarks.corpus import write_base
from claimgraph import load
from claimgraph.pages.items import LAYOUTS
from claimgraph.publishing import staging
from claimgraph.reading import cached
from claimgraph.runtime.cache import Cache
from claimgraph.runtime.memo import Memo
from support.bases import page, read_files, run, write_files
from support.repositories import commit, repository
from support.sites import build_site


def rewrite(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_text(), count=1, flags=re.M)
    assert count == 1
    path.write_text(text)


def pick(base, dice, folder):
    return dice.choice(sorted((base / folder).glob(f"{folder[0]}*.md")))


def flip_stance(base, dice):
    def other(match):
        return "contradicts:" if match[0] == "supports:" else "supports:"

    rewrite(pick(base, dice, "notes"), r"^(supports|contradicts|qualifies):", other)


def change_template(base, dice):
    block = f"{{% block announce %}}News {dice.random()}{{% endblock %}}"
    write_files(base, {"overrides/main.html": '{% extends "base.html" %}' + block})


def rename(base, dice):
    assert (
        run(base, "rename", f"claims/{pick(base, dice, 'claims').stem}", f"c-{dice.random()}").exit_code == 0
    )


def having(base, dice, folder, text):
    return dice.choice([path for path in sorted((base / folder).glob("*.md")) if text in path.read_text()])


def add_line(folder, line):
    def edit(base, dice):
        key = line.partition(":")[0]
        paths = [path for path in sorted((base / folder).glob("*.md")) if f"\n{key}:" not in path.read_text()]
        rewrite(dice.choice(paths), "^title: ", f"{line}\ntitle: ")

    return edit


def verify_a_quote(base, dice):
    path = having(base, dice, "notes", "    at: Abstract")
    words = f"Recall rose in group {dice.randrange(10**6)} after a short nap."
    rewrite(path, "^    at: Abstract", f"    at: Results\n    quote: {words}")
    build_site(base, base / "site")  # so that the next build sees nothing new but the record
    source = re.search(r"source: sources/(\w+)", path.read_text())[1]
    write_files(base, {f"fulltext/{source}.txt": f"Results. {words} That is all."})
    run(base, "verify", "--write")
    assert load(base).verified


def review_and_commit(base, dice):
    assert run(base, "review", "q0").exit_code == 0
    commit(base)
    write_files(base, {"notes/late.md": page(finding="Late.", evidence="10.5555/late", informs="q0")})


def commit_a_change(base, dice):
    rewrite(base / "questions/q1.md", r"^answer: .*", f"answer: Answer {dice.random()}")
    build_site(base, base / "site")  # so that the next build sees nothing new but the commit
    commit(base)


EDITS = [
    lambda base, dice: rewrite(having(base, dice, "notes", "effect:"), r'"value": [^,]*', '"value": 7.5'),
    lambda base, dice: rewrite(base / "claims/c0.md", "higher", "lower"),
    add_line("sources", "bias: high"),
    add_line("notes", "models: [small, large]"),
    lambda base, dice: rewrite(base / "mkdocs.yml", "label: Bias", "label: Risk of bias"),
    verify_a_quote,
    review_and_commit,
    commit_a_change,
    add_line("notes", "draft: true"),
    add_line("sources", "team: [North, South]"),
    lambda base, dice: rewrite(base / "sources/s3.md", "^title: ", "same_study_as: s4\ntitle: "),
    lambda base, dice: rewrite(pick(base, dice, "notes"), r"^tags: .*", "tags: [new/topic]"),
    lambda base, dice: write_files(
        base, {f"notes/added{dice.random()}.md": page("[[n1]]", evidence="s1", informs="q0")}
    ),
    rename,
    lambda base, dice: rewrite(pick(base, dice, "sources"), r"^status: .*", "integrity: retracted"),
    flip_stance,
    lambda base, dice: rewrite(pick(base, dice, "notes"), r"^title: .*", f"title: Title {dice.random()}"),
    lambda base, dice: rewrite(pick(base, dice, "claims"), r"^title: .*", f"title: Title {dice.random()}"),
    lambda base, dice: rewrite(pick(base, dice, "sources"), r"^year: .*", "year: 1999"),
    lambda base, dice: rewrite(pick(base, dice, "notes"), r"^finding: .*", "finding: Something new."),
    lambda base, dice: rewrite(pick(base, dice, "notes"), r" \[\[", " novel words [["),
    lambda base, dice: rewrite(pick(base, dice, "questions"), r"^## ", "## Novel "),
    change_template,
    lambda base, dice: rewrite(base / "mkdocs.yml", r"^site_name: .*", f"site_name: Name {dice.random()}"),
    lambda base, dice: write_files(base, {"docs/more.md": f"# More\n\n[[n0]] {dice.random()}"}),
    lambda base, dice: pick(base, dice, "notes").unlink(),
]


@pytest.fixture
def base(tmp_path, monkeypatch):
    monkeypatch.setattr(cached, "_WORTH_CACHING", 0)
    root = write_base(tmp_path / "base", 60)
    (root / "overrides").mkdir()
    rewrite(root / "mkdocs.yml", "name: material", "name: material\n  custom_dir: overrides")
    return root


def cold(base):
    copy = shutil.copytree(base, base.with_name("cold"), ignore=shutil.ignore_patterns("site", ".claimgraph"))
    try:
        return read_files(build_site(copy, copy / "site"))
    finally:
        shutil.rmtree(copy)


def differing(one, other):
    return sorted(path for path in one.keys() | other.keys() if one.get(path) != other.get(path))


@pytest.mark.parametrize("patched", [False, True], ids=["swapped", "patched"])
def test_after_any_edit_the_site_equals_a_cold_build(base, monkeypatch, patched):
    fields = "{bias: {kind: source, values: [low, high], label: Bias}, models: {kind: note, type: list}}"
    rewrite(base / "mkdocs.yml", "format: 2", f"format: 2\n      history: true\n      fields: {fields}")
    if not patched:  # every format, in place of the benchmark's few
        rewrite(base / "mkdocs.yml", r" *exports: .*\n *question_exports: .*\n", "")
    repository(base, {".gitignore": "/site/\n/fulltext/\n"})
    if patched:
        monkeypatch.setattr(staging, "_WORTH_PATCHING", 1)
        monkeypatch.setattr(cached, "_SETTLED_NS", 0)  # so that files are trusted by their times, too
    dice = random.Random(int(os.environ.get("CLAIMGRAPH_TEST_SEED", patched)))
    before = read_files(build_site(base, base / "site"))
    for edit in dice.sample(EDITS, len(EDITS)):
        edit(base, dice)
        after = read_files(build_site(base, base / "site"))
        assert differing(after, cold(base)) == [], EDITS.index(edit)
        assert after != before, EDITS.index(edit)
        before = after


def test_without_a_cache_the_site_is_the_same_and_nothing_is_kept(base, monkeypatch):
    expected = cold(base)
    monkeypatch.setenv("CLAIMGRAPH_NO_CACHE", "1")
    assert differing(read_files(build_site(base, base / "site")), expected) == []
    assert not (base / ".claimgraph").exists()


def test_only_what_changed_is_made_again(base, monkeypatch):
    site = build_site(base, base / "site")
    before = {path: path.stat().st_ino for path in site.glob("*/*/index.html")}
    parsed = []
    monkeypatch.setattr(
        cached,
        "parsing",
        lambda file, data, read=cached.parsing: parsed.append(file.path) or read(file, data),
    )
    rewrite(base / "notes/n9.md", r"^## ", "## Novel ")
    build_site(base, site)
    assert parsed == ["notes/n9.md"]
    assert [path.parent.name for path in before if path.stat().st_ino != before[path]] == ["n9"]


PROSE = {
    "mkdocs.yml": "plugins:\n  - claimgraph:\n      keep_going: true\n",
    "notes/a.md": page("Opening words. See [[b]] for the old reason.\n\n## Part\n\nOld part.", finding="A."),
    "notes/b.md": page("# Old head\n\nText.", title="Old head", finding="B.", evidence="s", supports="c"),
    "notes/bare.md": page("Old start, which cards show.", evidence="s", supports="c"),
    "notes/embeds.md": page("![[a#Part]]", finding="E."),
    "notes/nested.md": page("![[embeds]]", finding="N."),
    "notes/anchors.md": page("Go to [[a#Part]] and [[b#Old head]] now.", finding="L."),
    "notes/far.md": page("Far away.", finding="F.", evidence="t"),
    "claims/c.md": page("Old words about [[s]].", answers="q"),
    "questions/q.md": page("The old view is in [[b]].", title="Do zebras graze?"),
    "sources/s.md": page("Old remark.", title="S"),
    "sources/t.md": page(title="T"),
}


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("notes/a.md", "old reason", "new reason"),
        ("notes/a.md", "Old part", "New part"),
        ("notes/a.md", "## Part", "## Piece"),
        ("notes/a.md", r"\[\[b\]\]", "[[far]]"),
        ("notes/b.md", "# Old head", "# New head"),
        ("notes/b.md", "# Old head", "Lead.\n\n# Old head"),
        ("notes/bare.md", "Old start", "New start"),
        ("notes/far.md", "Far away", "Zebras graze, zebras graze"),
        ("sources/t.md", "^title", "tags: {a: b}\ntitle"),
        ("claims/c.md", "Old words", "New words"),
        ("questions/q.md", "old view", "new view"),
        ("questions/q.md", "old view", "[[far]] view"),
        ("sources/s.md", "Old remark", "New remark"),
    ],
)
def test_an_edit_to_prose_reaches_every_page_that_shows_it(tmp_path, path, old, new):
    base = tmp_path / "base"
    write_files(base, PROSE)
    build_site(base, base / "site")
    rewrite(base / path, old, new)
    assert differing(read_files(build_site(base, base / "site")), cold(base)) == []


def test_an_edit_to_prose_works_out_no_distant_note_again(tmp_path, monkeypatch):
    write_files(tmp_path, PROSE)
    build_site(tmp_path, tmp_path / "site")
    worked_out = []

    def head(base, note, layout=LAYOUTS["note"]):
        worked_out.append(note.id)
        return layout.head(base, note)

    monkeypatch.setitem(LAYOUTS, "note", LAYOUTS["note"]._replace(head=head))
    rewrite(tmp_path / "notes/a.md", "Opening words", "More\n\nlines")
    build_site(tmp_path, tmp_path / "site")
    assert worked_out == ["notes/a", "notes/anchors", "notes/b", "notes/embeds", "notes/nested"]


@pytest.mark.parametrize("done_first", [1, 1000])
def test_the_bytes_are_the_same_however_much_is_done_before_the_workers_start(base, monkeypatch, done_first):
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "2")
    asked = itertools.count()
    with monkeypatch.context() as patch:
        patch.setattr(Memo, "others_at_work", lambda _: int(next(asked) < done_first))
        first = read_files(build_site(base, base / "site"))
    assert next(asked) > 1
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "1")
    assert differing(first, cold(base)) == []
    rewrite(base / "notes/n0.md", "^title: .*", "title: Another")
    assert differing(read_files(build_site(base, base / "site")), cold(base)) == []


@pytest.mark.parametrize(("workers", "method"), [("1", ""), ("2", ""), ("2", "spawn")])
def test_workers_give_the_same_bytes(base, workers, method):
    environment = os.environ | {"CLAIMGRAPH_WORKERS": workers, "CLAIMGRAPH_START_METHOD": method}
    write_files(base, {f"notes/more/{n}.md": f"[[n0]] {n}" for n in range(200)})  # enough for several tasks
    # The third build relies on lookups that the second only found to hold.
    for edit in ({}, {"notes/more/7.md": "# A new title"}, {"notes/more/new.md": "[[n1]] [[7]]"}):
        write_files(base, edit)
        command = [sys.executable, "-m", "claimgraph", "-C", base, "build"]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        assert differing(read_files(base / "site"), cold(base)) == []


@pytest.mark.parametrize("moves", [0, 1, 5])
def test_an_interrupted_patch_is_undone(base, monkeypatch, moves):
    monkeypatch.setattr(staging, "_WORTH_PATCHING", 1)
    before = read_files(build_site(base, base / "site"))
    rewrite(base / "notes/n9.md", r"^title: .*", "title: Another")
    count, rename = itertools.count(), os.rename

    def interrupted(source, target):
        rename(source, target)
        if next(count) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "rename", interrupted)
    assert run(base, "build").exit_code == 1
    assert differing(read_files(base / "site"), before) == []


def test_a_damaged_cache_or_site_is_mended(base, monkeypatch):
    monkeypatch.setattr(staging, "_WORTH_PATCHING", 1)
    whole = read_files(build_site(base, base / "site"))
    (base / "site/notes/n1/index.html").write_text("Scribble.")
    (base / "site/notes/n2/index.html").unlink()
    (base / "site/stray.html").write_text("Stray.")
    assert differing(read_files(build_site(base, base / "site")), whole) == []
    for entry in (base / ".claimgraph").glob("[!.]*"):
        times = entry.stat()
        entry.write_bytes(entry.read_bytes().replace(b"da", b"xx"))
        os.utime(entry, (times.st_atime, times.st_mtime))
    assert differing(read_files(build_site(base, base / "site")), whole) == []


def test_a_cache_from_other_code_or_from_a_checkout_is_ignored(tmp_path, monkeypatch):
    cache = Cache(tmp_path)
    cache.write("entry", b"data")
    assert cache.read("entry") == b"data"
    with monkeypatch.context() as patch:
        patch.setattr("claimgraph.runtime.cache.code_version", lambda: b"another release")
        assert cache.read("entry") is None
    (tmp_path / ".claimgraph/entry").touch()
    assert cache.read("entry") is None


def test_a_cache_folder_that_is_a_link_is_not_written_through(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / ".claimgraph").symlink_to(tmp_path / "elsewhere")
    Cache(tmp_path).write("entry", b"data")
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_an_edit_that_keeps_a_files_size_and_time_is_seen(base, monkeypatch):
    monkeypatch.setattr(cached, "_SETTLED_NS", 0)
    note = write_files(base, {"notes/x.md": page(title="Old")}) / "notes/x.md"
    assert load(base, reader=cached.read_quickly).items["notes/x"].title == "Old"
    times = note.stat()
    note.write_text(page(title="New"))
    os.utime(note, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert load(base, reader=cached.read_quickly).items["notes/x"].title == "New"


def test_the_explorer_learns_that_an_answer_is_stale(tmp_path):
    links = {"title": "A note", "evidence": "10.5555/a", "informs": "q"}
    files = {"questions/q.md": page(answer="Yes."), "notes/n.md": page("Recall rose.", **links)}
    base = write_files(tmp_path / "base", files)
    assert run(base, "review", "q").exit_code == 0
    build_site(base, base / "site")
    write_files(base, {"notes/n.md": page(finding="Recall rose.", **links)})
    assert load(base).is_stale("q")
    assert differing(read_files(build_site(base, base / "site")), cold(base)) == []


def test_the_explorer_follows_a_standing_that_only_an_effect_changes(tmp_path):
    def notes(value):
        effect = {"measure": "MD", "value": value, "se": 0.1}
        return {
            f"notes/{name}.md": page(
                finding="F.", evidence={"source": f"10.5555/{name}", "effect": effect}, qualifies="c"
            )
            for name in "abc"
        }

    claim = page(pool={"measure": "MD", "supports": "higher"})
    files = {"mkdocs.yml": "plugins: [claimgraph: {format: 2}]", "claims/c.md": claim}
    base = write_files(tmp_path / "base", files | notes(2))
    build_site(base, base / "site")
    assert load(write_files(base, notes(-2))).standing("c").name == "pooled-against"
    assert differing(read_files(build_site(base, base / "site")), cold(base)) == []


def test_one_large_bibliography_is_worth_caching(tmp_path, monkeypatch):
    entry = "@misc{{k{0}, title={{Made-up title {0}}}, note={{{1}}}}}\n"
    write_files(tmp_path, {"notes/n.md": "[@k1]", "sources/all.bib": entry.format(1, "")})
    assert run(tmp_path, "check").exit_code == 0
    assert not (tmp_path / ".claimgraph").exists()
    write_files(tmp_path, {"sources/all.bib": "".join(entry.format(n, "word " * 500) for n in range(250))})
    assert run(tmp_path, "check").exit_code == 0
    parsed, parse = [], cached.parsing
    monkeypatch.setattr(cached, "parsing", lambda file, data: parsed.append(file.path) or parse(file, data))
    assert "Checked 2 items" in run(write_files(tmp_path, {"notes/n.md": "[@k2]"}), "check").stdout
    assert parsed == ["notes/n.md"]
