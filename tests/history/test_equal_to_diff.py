"""The history takes short cuts. On seeded random commits it must equal reading each of them whole."""

import json
import random
import shutil

import msgspec
import pytest

from claimgraph.base import load, load_tree
from claimgraph.changes.commit import CommitTree
from claimgraph.changes.compare import Comparison
from claimgraph.changes.git import Git
from claimgraph.changes.history import read_history
from claimgraph.changes.history.footing import footing, study_changes
from claimgraph.changes.history.replay import Replay
from claimgraph.changes.history.report import as_data
from claimgraph.changes.history.story import Episode
from claimgraph.diagnostics import failures
from support.bases import page, run, write_files
from support.leaks import plugin
from support.repositories import commit, git

COMMITS = 60
NAMES = {"questions": "qr", "claims": "cdef", "notes": ["m", "n", "o", "p", "c", "index"], "sources": "stuvw"}
IDENTIFIERS = ["10.5555/a", "10.5555/A.", "https://doi.org/10.5555/b", "10.5555/c", "arXiv:2401.00001v2"]
IDENTIFIERS += ["https://example.org/x", "http://www.example.org/x/"]
SETTINGS = ["format: 2"] * 3 + ["", "format: 2\nexclude: [deep/]", "format: 2\nexlude: [deep/]"]


class Author:
    """Makes edits in a small base whose names often clash, dangle and change their meaning."""

    def __init__(self, root, seed):
        self.root, self.random = root, random.Random(seed)

    def pick(self, choices):
        return self.random.choice(list(choices))

    def name(self, folder):
        name = self.pick(NAMES[folder])
        spellings = [name] * 5 + [
            name.upper(),
            f"deep/{name}",
            f"../{folder}/{name}.md",
            f"Title {name}",
            "alias",
        ]
        return self.pick(spellings + [*IDENTIFIERS, "@key1", "key2"] * (folder == "sources"))

    def some(self, chance, **fields):
        return {key: value for key, value in fields.items() if self.random.random() < chance}

    def fields(self, folder):
        if folder == "questions":
            return self.some(0.7, answer=self.pick(["Yes.", "No."]))
        if folder == "claims":
            rare = self.some(
                0.3, informs=self.name("questions"), pool={"measure": "SMD", "supports": "higher"}
            )
            return {"answers": self.name("questions")} | rare
        if folder == "sources":
            return self.some(
                0.25,
                doi=self.pick(["10.5555/a", "10.5555/b"]),
                url="https://example.org/x",
                team=self.random.sample(["x", "X.", "y", "z"], self.pick([1, 2])),
                integrity=self.pick(["retracted", "concern"]),
                same_study_as=self.name("sources"),
                includes=self.name("sources"),
            )
        effect = {"measure": "SMD", "value": self.pick([-0.2, 0.5, 0.9]), "se": 0.1}
        evidence = [{"source": self.name("sources"), "effect": effect} for _ in range(self.pick([1, 1, 2]))]
        stance = {"to": self.name("claims"), "indirect": self.random.random() < 0.2}
        return {
            "finding": self.pick(["Up.", "Down."]),
            "evidence": evidence,
            self.pick(["supports", "supports", "contradicts", "qualifies"]): stance,
            **self.some(0.15, informs=self.name("questions"), see=f"[[{self.name('sources')}]]"),
        }

    def write(self):
        folder = self.pick([*NAMES, "notes", "notes"])
        name = self.pick(NAMES[folder])
        links = [
            f"[[{self.name('notes')}]]",
            f"[@{self.name('sources')}]",
            "[up](../notes/)",
            "[[m.pdf]]",
            "Text.",
        ]
        links.append("[page](../docs/m.md)")
        fields = self.fields(folder) | self.some(0.5, title=f"Title {self.pick(NAMES[folder])}")
        fields |= self.some(0.08, draft=True, aliases=[self.pick(["alias", "m.pdf"])])
        text = page(" ".join(self.random.sample(links, 2)), **fields)
        path = f"{folder}/{self.pick(['', '', '', 'deep/'])}{name}.md"
        write_files(self.root, {path: "---\na: [\n---\n" if self.random.random() < 0.03 else text})

    def write_bibliography(self):
        entries = [
            {"id": key, "title": f"{mark}Paper {key}", "DOI": f"10.5555/{self.pick('abcd')}"}
            for key in self.random.sample(["key1", "key2", "s"], 2)
            for mark in [self.pick(["", "", "RETRACTED: "])]
        ]
        write_files(self.root, {"sources/library.json": json.dumps(entries)})

    def toggle(self, path):
        if (self.root / path).exists():
            (self.root / path).unlink()
        else:
            write_files(self.root, {path: "x"})

    def edit(self):
        files = sorted(path for path in self.root.glob("[qcns]*/**/*.md") if not path.is_symlink())
        chosen, chance = self.pick(files), self.random.random()
        if chance < 0.6:
            self.write()
        elif chance < 0.68:
            chosen.unlink()
        elif chance < 0.74:
            chosen.rename(chosen.with_name(f"{self.pick('mcsqz')}.md"))
        elif chance < 0.8:
            run(self.root, "rename", chosen.relative_to(self.root), self.pick("mcsqyz"))
        elif chance < 0.87:
            self.write_bibliography()
        elif chance < 0.91:
            write_files(self.root, {"mkdocs.yml": plugin(self.pick(SETTINGS))})
        elif chance < 0.98:
            self.toggle(self.pick(["notes/m.pdf", "docs/m.md", "notes/deep/pyvenv.cfg", "README.md"]))
        elif not (link := self.root / "notes/link.md").is_symlink():
            link.symlink_to("n.md")


def random_repository(top, seed):
    root = top / "base" if seed % 2 else top
    author = Author(write_files(root, {"mkdocs.yml": plugin("format: 2")}), seed)
    git(top, "init", "--initial-branch", "main")
    for _ in range(30):
        author.write()
    for _ in range(COMMITS):
        commit(top)
        for _ in range(author.pick([1, 1, 2, 4])):
            author.edit()
    commit(root, {"mkdocs.yml": plugin("format: 2")})
    return root


def counted_edges(network):
    return [e for e in network.edges if e.relation != "mentions" or e.source.startswith("questions/")]


@pytest.mark.parametrize("seed", range(4))
def test_each_step_is_what_diff_says(tmp_path, seed):
    root = random_repository(tmp_path, seed)
    today, repository = load(root), Git(root)
    steps = read_history(today).steps[::-1]
    changes = [repository.tree(steps[0].commit), *repository.file_changes([step.commit for step in steps])]
    with repository.blobs() as read_blob:
        replay = Replay(today, repository, read_blob, "")
        before = load_tree(CommitTree(root, repository, "", read_blob))
        for step, files in zip(steps, changes, strict=True):
            after = load_tree(CommitTree(root, repository, step.commit, read_blob), fallback=today.settings)
            replay.advance(files)
            assert replay.moment.items == after.items
            assert counted_edges(replay.moment.ledger.network) == counted_edges(after.network)
            # Each run of commits starts anew from today's base, which must leave no trace.
            direct = Replay(today, repository, read_blob, step.commit).moment
            assert (direct.items, direct.faulty) == (after.items, replay.moment.faulty)
            assert counted_edges(direct.ledger.network) == counted_edges(after.network)
            assert direct.faulty >= {error.path for error in failures(after.linked.resolved.diagnostics)}

            comparison = Comparison(before, after)
            told, whole = as_data(Episode(step, ())), comparison.changes
            for key in ("claims", "questions", "added", "removed", "renamed", "pools"):
                assert msgspec.json.encode(told[key]) == msgspec.json.encode(getattr(whole, key)), key
            assert {
                each.question.id: each.studies
                for each in step.questions
                if each.studies and each.after is not None
            } == study_changes_of(comparison)
            before = after
    assert sum(step.is_news for step in steps) > COMMITS / 4


def study_changes_of(comparison):
    later = {old: new for new, old in comparison.earlier.items()}
    found = {}
    for question in comparison.after.questions:
        old = comparison.earlier.get(question.id)
        sides = (
            footing(comparison.before.ledger, old) if old else (),
            footing(comparison.after.ledger, question.id),
        )
        changes = study_changes(*sides, lambda named: later.get(named.id, named.id))
        found[question.id] = tuple(change for change in changes if change.event != "revised")
    return {id_: changes for id_, changes in found.items() if changes}


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_cached_history_equals_one_read_in_workers(tmp_path, monkeypatch, method):
    root = random_repository(tmp_path, 10)
    git(root, "switch", "--detach", "main~7")
    write_files(root, {"mkdocs.yml": plugin("format: 2")})
    read_history(load(root))
    assert (root / ".claimgraph/history").exists()
    git(root, "switch", "--discard-changes", "main")
    cached = read_history(load(root))

    shutil.rmtree(root / ".claimgraph")
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "2")
    monkeypatch.setenv("CLAIMGRAPH_START_METHOD", method)
    monkeypatch.setattr("claimgraph.changes.history._LONGEST_RUN", 13)
    assert read_history(load(root)) == cached
