import shutil

import pytest

from support.bases import page, read_files, run, write_files
from support.repositories import SMALL_BASE, commit, diff, edit, git, repository

AGAINST = {"notes/third.md": page(finding="It fell.", evidence="10.5555/three", contradicts="recall")}
CONTESTED = [{"id": "claims/recall", "before": "several-for", "after": "contested"}]


@pytest.fixture
def root(tmp_path):
    return repository(tmp_path / "base", SMALL_BASE)


def test_no_change(root):
    assert diff(root) == {}
    assert "Nothing changes in the evidence." in run(root, "diff").stdout


def test_uncommitted_work_counts_and_nothing_is_touched(root, monkeypatch):
    monkeypatch.setattr("claimgraph.reading.cached._WORTH_CACHING", 1)  # Not even the cache is written.
    write_files(root, AGAINST)
    edit(root / "sources/one.md", "Study one", "Study 1")
    git(root, "add", "sources")

    def state():
        return read_files(root), [path.stat().st_mtime_ns for path in sorted(root.rglob("*"))]

    before = state()
    changes = diff(root)
    assert (changes["claims"], changes["questions"]) == (CONTESTED, ["questions/breaks"])
    assert changes["added"] == ["notes/third", "sources/doi:10.5555/three"]
    assert changes["edited"] == [{"id": "sources/one", "fields": ["title"]}]
    assert state() == before


def test_what_main_did_meanwhile_is_not_shown(root):
    commit(root, AGAINST)
    git(root, "switch", "main")
    commit(root, {"claims/other.md": ""})
    git(root, "switch", "work")
    assert diff(root)["claims"] == diff(root, "main")["claims"] == CONTESTED
    assert diff(root, "HEAD") == {}


def test_the_main_branch_may_be_remote_behind_or_otherwise_named(root, tmp_path):
    git(tmp_path, "clone", "--branch", "main", root, clone := tmp_path / "clone")
    git(root, "switch", "main")
    commit(root, {"claims/other.md": ""})
    git(clone, "fetch")
    git(clone, "switch", "--create", "mine", "origin/main")
    assert diff(clone) == {}
    git(clone, "branch", "--delete", "main")
    assert diff(clone) == diff(clone, "main") == {}
    git(root, "branch", "--move", "master")
    assert diff(root) == {}
    write_files(root, {"mkdocs.yml": "plugins: [claimgraph: {branch: work}]"})
    assert diff(root)["added"] == ["claims/other"]


def test_added_and_removed_claims_have_a_null_side(root):
    write_files(root, {"claims/new.md": page(title="Another")})
    (root / "claims/recall.md").unlink()
    result = run(root, "diff")
    assert (result.exit_code, "unknown-target" in result.stderr) == (0, True)
    assert "The work tree has 2 errors" in result.stdout
    assert diff(root)["claims"] == [
        {"id": "claims/new", "before": None, "after": "no-evidence"},
        {"id": "claims/recall", "before": "several-for", "after": None},
    ]


def test_rewording_and_directness(root):
    edit(root / "claims/recall.md", "improve", "harm")
    edit(root / "notes/first.md", '"recall"', "{to: recall, indirect: true}")
    changes = diff(root)
    assert changes["reworded"] == [
        {"id": "claims/recall", "before": "Breaks improve recall", "after": "Breaks harm recall", "notes": 2}
    ]
    (stance,) = changes["stances"]
    assert (stance["after"], stance["flipped"]) == ([{"relation": "supports", "indirect": True}], False)


def test_a_retraction_is_named(root):
    edit(root / "sources/one.md", "doi:", "integrity: retracted\ndoi:")
    said = run(root, "diff").stdout
    assert "several-for → one-for: Breaks improve recall" in said
    assert "Integrity: no notice → retracted" in said


@pytest.mark.parametrize("keep_redirects", [True, False])
def test_renames_are_no_change_in_the_evidence(root, keep_redirects):
    moves = {"claims/recall": "claims/r", "notes/first": "notes/a/f", "questions/breaks": "questions/b"}
    moves["sources/one"] = "sources/o"
    for old, new in moves.items():
        run(root, "rename", old, new)
    if not keep_redirects:
        (root / "redirects.yml").unlink()
    assert diff(root) == {"renamed": [{"from": old, "to": new} for old, new in moves.items()]}


def test_a_redirect_finds_a_claim_that_was_reworded_too(root):
    run(root, "rename", "recall", "memory")
    commit(root)
    edit(root / "claims/memory.md", "improve", "harm")
    assert "claims" not in (changes := diff(root))
    assert changes["reworded"][0]["id"] == "claims/memory"
    run(root, "rename", "memory", "recall")
    assert diff(root, "HEAD")["renamed"] == [{"from": "claims/memory", "to": "claims/recall"}]


def test_swapped_names(root):
    for old, new in (("first", "spare"), ("second", "first")):
        run(root, "rename", old, new)
    assert diff(root) == {
        "renamed": [
            {"from": "notes/first", "to": "notes/spare"},
            {"from": "notes/second", "to": "notes/first"},
        ]
    }


def test_a_removal_is_not_mistaken_for_a_rename(root):
    (root / "notes/first.md").unlink()
    other = page(title="First", finding="Something else.")
    write_files(root, {"notes/other.md": other, "redirects.yml": "notes/first/: notes/second"})
    changes = diff(root)
    assert (changes["removed"], changes["added"], "renamed" in changes) == (
        ["notes/first"],
        ["notes/other"],
        False,
    )


def test_a_base_in_a_sub_folder_with_inherited_settings(tmp_path):
    files = {f"lab é/{path.replace('notes/', 'vault/')}": text for path, text in SMALL_BASE.items()}
    files |= {"lab é/mkdocs.yml": "INHERIT: ../all.yml", "all.yml": "plugins: [claimgraph: {notes: vault}]"}
    root = repository(tmp_path, files | {"notes/outside.md": ""}) / "lab é"
    assert diff(root) == {}
    write_files(root, {"vault/third.md": AGAINST["notes/third.md"]})
    assert diff(root)["claims"] == CONTESTED


def test_a_base_that_is_new_on_this_branch(tmp_path):
    root = write_files(repository(tmp_path, {"README.md": ""}) / "base", SMALL_BASE)
    assert len(diff(root)["added"]) == len(SMALL_BASE)


def test_the_old_side_may_have_errors(tmp_path):
    broken = {
        "notes/first.md": "---\nsupports: [\n---\n",
        "notes/big.md": "x" * 5_000_001,
        "notes/bad.md": b"\xff",
    }
    root = repository(tmp_path, SMALL_BASE | broken)
    shutil.rmtree(root / "notes")
    write_files(root, SMALL_BASE)
    assert diff(root)["claims"] == [{"id": "claims/recall", "before": "one-for", "after": "several-for"}]
    assert "The earlier base has" in run(root, "diff").stdout


def test_old_symbolic_links_are_followed_only_inside_the_base(root, tmp_path):
    write_files(tmp_path, {"outside.md": ""})
    targets = {
        "in": "first.md",
        "out": "../../outside.md",
        "absolute": tmp_path / "outside.md",
        "loop": "loop.md",
    }
    for name, target in targets.items():
        (root / f"notes/{name}.md").symlink_to(target)
    commit(root)
    for name in targets:
        (root / f"notes/{name}.md").unlink()
    assert diff(root, "HEAD")["removed"] == ["notes/in"]


def test_a_stored_path_that_climbs_is_not_written(root, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    blob = git(root, "rev-parse", "HEAD:notes/first.md")
    inner = git(root, "mktree", stdin=f"100644 blob {blob}\tstray.yml\n".encode())
    tree = git(root, "mktree", stdin=f"{git(root, 'ls-tree', 'HEAD')}\n040000 tree {inner}\t..\n".encode())
    git(root, "update-ref", "HEAD", git(root, "commit-tree", tree, "-m", "Odd"))
    assert diff(root, "HEAD") == {}
    assert list(scratch.iterdir()) == []


def refusal(root, *arguments):
    result = run(root, "diff", *arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    return result.stderr


def test_a_shallow_clone_is_explained(root, tmp_path):
    commit(root, AGAINST)
    for name, flag in (("one", "--single-branch"), ("all", "--no-single-branch")):
        git(tmp_path, "clone", "--depth", "1", flag, root.as_uri(), name)
        assert "shallow clone" in (said := refusal(tmp_path / name))
        assert "fetch-depth: 0" in said


def test_other_refusals(root, tmp_path, monkeypatch):
    for ref in ("nowhere", "--all", "^main", "main..work"):
        assert f"no branch or commit `{ref}`" in refusal(root, "--", ref)
    git(root, "checkout", "--orphan", "alone")
    assert "no commit to compare with" in refusal(root)
    commit(root, AGAINST)
    assert "no commit in common" in refusal(root)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    assert "run `git init`" in refusal(write_files(tmp_path / "plain", SMALL_BASE))
    monkeypatch.setenv("PATH", "")
    assert "needs git" in refusal(root)
