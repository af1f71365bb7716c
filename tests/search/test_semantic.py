import json

import numpy as np
import pytest

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.search import semantic
from claimgraph.search.ranking import Searcher, blend
from claimgraph.search.related import related_notes
from support.bases import page, run, write_files

FILES = {
    "claims/doctors.md": page(title="Physicians are exhausted"),
    "notes/doctors.md": page(title="Doctors feel very tired"),
    "notes/rain.md": page(title="Rain fell on the harbour"),
    "notes/prices.md": page(title="Prices rose in March"),
}


class TopicEncoder:
    """Knows three topics, by their words."""

    name = "topics"
    TOPICS = (("physician", "doctor"), ("rain",), ("price",))

    def __init__(self):
        self.seen = []

    def encode(self, text):
        self.seen.append(text)
        vector = np.array(
            [*(any(w in text.lower() for w in topic) for topic in self.TOPICS), 0.1], np.float32
        )
        return vector / np.linalg.norm(vector)


def test_meaning_finds_what_words_cannot_and_nonsense_still_finds_nothing(make_base):
    base = make_base(FILES)
    searcher = Searcher(base, TopicEncoder())
    assert [hit.document.id for hit in searcher.search("physicians").hits] == [
        "claims/doctors",
        "notes/doctors",
    ]
    assert searcher.search("qwxzv").hits == searcher.search("").hits == []
    assert [hit.document.id for hit in related_notes(base, searcher, base.claims[0], 5)] == ["notes/doctors"]
    assert related_notes(base, Searcher(base), base.claims[0], 5) == []


def test_the_end_of_a_long_note_counts(make_base):
    base = make_base({**FILES, "notes/long.md": "Filler. " * 700 + "A doctor."})
    assert "notes/long" in [
        hit.document.id for hit in Searcher(base, TopicEncoder()).search("physician").hits
    ]


def test_both_scores_are_scaled_and_averaged():
    assert blend(np.array([8.0, 4, 0]), np.array([0.5, 0.9, 0.7])) == pytest.approx([0.5, 0.75, 0.25])


def test_vectors_are_kept_by_content(make_base, capsys):
    Searcher(make_base(FILES), TopicEncoder())
    assert "Embedding 4 passages" in capsys.readouterr().err
    encoder = TopicEncoder()
    Searcher(
        make_base({"notes/rain.md": page(title="Snow"), "notes/copy.md": FILES["notes/prices.md"]}), encoder
    )
    assert [text.strip() for text in encoder.seen if text] == ["Snow"]


@pytest.mark.parametrize("command", [("ask", "rain"), ("suggest",)])
def test_without_the_extra_it_says_how_to_install_it(tmp_path, monkeypatch, command):
    monkeypatch.setattr(semantic, "find_spec", lambda name: None)
    result = run(write_files(tmp_path, FILES), *command, "--semantic")
    assert (result.exit_code, "pip install 'claimgraph[semantic]'" in result.stderr) == (1, True)


def test_a_folder_that_is_no_model(tmp_path):
    pytest.importorskip("onnxruntime")
    write_files(tmp_path, FILES)
    assert "is not a model" in run(tmp_path, "ask", "rain", "--model", tmp_path).stderr
    write_files(tmp_path, {"tokenizer.json": "{", "model.onnx": ""})
    assert "cannot be loaded" in run(tmp_path, "ask", "rain", "--model", tmp_path).stderr


def test_the_real_model(tmp_path):
    try:
        encoder = semantic.OnnxEncoder()
    except ClaimgraphError as error:
        pytest.skip(str(error))
    assert np.array_equal(encoder.encode("word " * 254 + "rain"), encoder.encode("word " * 254 + "prices"))
    assert not np.array_equal(
        encoder.encode("word " * 253 + "rain"), encoder.encode("word " * 253 + "prices")
    )
    write_files(tmp_path, FILES)
    asked = json.loads(
        run(tmp_path, "ask", "wet weather at the port", "--semantic", "--format", "json").stdout
    )
    assert [result["id"] for result in asked["results"]] == ["notes/rain"]
    assert run(tmp_path, "ask", "qwxzv jjkkp", "--semantic").stdout == "Nothing found.\n"
    folder = semantic._fetch(semantic.TOKENIZER).parent
    assert "notes/doctors" in run(tmp_path, "suggest", "--model", folder).stdout
