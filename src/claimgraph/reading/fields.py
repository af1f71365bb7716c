"""The fields of each kind of item, from front matter."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from claimgraph.diagnostics import shorten
from claimgraph.identifiers import identity, parse_arxiv, parse_doi, parse_url
from claimgraph.model import KINDS, RELATIONS, Figure, Kind, Reading, Reference, Review
from claimgraph.reading import spellings
from claimgraph.reading.nodes import Mapping, Node, Scalar, plain_data
from claimgraph.reading.values import Values, is_empty, key_name

COMMON_FIELDS = ("title", "tags", "aliases", "draft")
SOURCE_TEXTS = ("venue", "design", "entry_type", "volume", "issue", "pages", "publisher")
FIELDS: dict[Kind, tuple[str, ...]] = {
    "question": ("answer", "scope", "caveat", "reviewed"),
    "claim": (),
    "note": ("finding", "evidence", "limits"),
    "source": ("authors", "year", "doi", "arxiv", "url", "status", "integrity", "team", *SOURCE_TEXTS),
}
RELATION_KEYS = ("to", "why", "indirect")
READING_KEYS = ("source", "at", "read", "figures", "quote")
FIGURE_KEYS = ("what", "value", "unit")
REVIEW_KEYS = ("date", "evidence")

_LINKING_KEYS = {relation for relations in RELATIONS.values() for relation in relations} | {"evidence"}
_KEYS = {kind: (*COMMON_FIELDS, *FIELDS[kind], *RELATIONS[kind]) for kind in KINDS}
_RECOGNISED = {kind: {*_KEYS[kind], *_LINKING_KEYS} for kind in KINDS}
_OTHER_WORDS = {
    "alias": "aliases",
    "limitations": "limits",
    "retracted": "integrity",
    "opposes": "contradicts",
}
_WIKILINK = re.compile(r"\[\[([^\[\]]+)\]\]")


def read_fields(kind: Kind, front_matter: Mapping, values: Values) -> dict[str, Any]:
    """Arguments for the kind's class. `title` is "" if the front matter gives none."""
    given, extra = _sort_keys(kind, front_matter, values)
    title = given.get("title")
    if isinstance(title, Scalar):  # Even "null" is a title.
        title = Scalar(title.text, title.line)
    tags = [tag for text in values.texts("tags", given.get("tags")) for tag in spellings.split_tags(text)]
    fields = {
        "title": values.text("title", title),
        "tags": tuple(dict.fromkeys(tags)),
        "aliases": tuple(dict.fromkeys(values.texts("aliases", given.get("aliases")))),
        "draft": bool(values.flag("draft", given.get("draft"))),
        "references": tuple(
            reference
            for relation, node in given.items()
            if relation in RELATIONS[kind]
            for entry in values.each(node)
            for reference in _references(relation, entry, values)
        ),
        "extra": extra,
    }
    if kind == "question":
        fields |= {name: values.text(name, given.get(name)) for name in ("answer", "scope", "caveat")}
        fields["reviewed"] = _review(given.get("reviewed"), values)
    elif kind == "note":
        fields |= {name: values.text(name, given.get(name)) for name in ("finding", "limits")}
        entries = values.each(given.get("evidence"))
        fields["evidence"] = tuple(reading for entry in entries for reading in _readings(entry, values))
    elif kind == "source":
        fields |= _source_fields(given, values)
    return fields


def _sort_keys(
    kind: Kind, front_matter: Mapping, values: Values
) -> tuple[dict[str, Node], tuple[tuple[str, str], ...]]:
    given = {}
    extra = []
    for name, key, node in values.unique_pairs(front_matter, _RECOGNISED[kind]):
        if name in _KEYS[kind]:
            given[name] = node
        elif name in _LINKING_KEYS:
            takers = " or a ".join(other for other in KINDS if name in _KEYS[other])
            near = _near_miss(kind, name)
            hint = f"Move it to a {takers}. A {kind} takes: {', '.join(RELATIONS[kind])}."
            values.bad(key, f"A {kind} does not take `{name}`.", f"Did you mean `{near}`?" if near else hint)
        elif name == "<<":
            values.bad(key, "YAML's merge key `<<` is not supported.", "Write the keys out.")
        else:
            extra.append((key.text, json.dumps(plain_data(node))))
            if near := _near_miss(kind, key_name(key)):
                message = f"`{shorten(key.text)}` is not a key of a {kind}, so it is ignored."
                values.report("unknown-key", key, message, f"Did you mean `{near}`?")
    return given, tuple(extra)


@lru_cache(maxsize=1024)
def _near_miss(kind: Kind, name: str) -> str | None:
    """Stricter than other hints, since a vault's own keys must not raise alarms."""
    from rapidfuzz.distance import OSA

    if _OTHER_WORDS.get(name) in _KEYS[kind]:
        return _OTHER_WORDS[name]
    distance, key = min((OSA.distance(name, key), key) for key in _KEYS[kind])
    return key if distance <= (2 if len(key) >= 8 and name[:2] == key[:2] else 1) else None


def _names(text: str) -> list[str]:
    """The names in a reference: bare, or one or more [[links]], whose anchors and texts do not matter."""
    links = _WIKILINK.findall(text)
    if links and not _WIKILINK.sub("", text).strip(", "):
        names = [link if identity(link) else re.split(r"\\?\||#", link)[0] or link for link in links]
    else:
        names = [text]
    return [unicodedata.normalize("NFC", name.strip()) for name in names if name]


def _target(
    owner: str, key: str, entry: Node, given: dict[str, Node], values: Values
) -> list[tuple[str, int]]:
    """The names, with lines, in an entry that is a reference or holds one under `key`."""
    node = given.get(key) if isinstance(entry, Mapping) else entry
    found = [(name, part.line) for part in values.each(node) for name in _names(values.text(owner, part))]
    if node is None or is_empty(node):
        values.bad(entry, f"This `{owner}` entry names nothing.", f"Add `{key}: NAME` to it.")
    return found


def _references(relation: str, entry: Node, values: Values) -> Iterator[Reference]:
    given = values.fields(relation, entry, RELATION_KEYS) if isinstance(entry, Mapping) else {}
    reason = values.text("indirect", given.get("indirect"))
    stated = spellings.BOOLEANS.get(reason.lower())
    indirect = bool(reason) if stated is None else stated
    why = values.text("why", given.get("why")) or (reason if stated is None else "")
    for name, line in _target(relation, "to", entry, given, values):
        yield Reference(relation, name, line, indirect, why)


def _readings(entry: Node, values: Values) -> Iterator[Reading]:
    given = values.fields("evidence", entry, READING_KEYS) if isinstance(entry, Mapping) else {}
    at, quote = values.text("at", given.get("at")), values.text("quote", given.get("quote"))
    read = values.choice("read", given.get("read"), spellings.READS) or "unknown"
    figures = tuple(figure for node in values.each(given.get("figures")) if (figure := _figure(node, values)))
    for name, line in _target("evidence", "source", entry, given, values):
        yield Reading(name, line, at, read, figures, quote)


def _figure(node: Node, values: Values) -> Figure | None:
    example = "Write each figure as `{what: …, value: …, unit: …}`."
    if not isinstance(node, Mapping):
        values.bad(node, "A figure needs its parts named.", example)
        return None
    given = values.fields("figures", node, FIGURE_KEYS)
    if len(given) < len(node.pairs):  # `{value: 1,617}` must not be published as 1.
        return None
    figure = Figure(*(values.text(name, given.get(name)) for name in FIGURE_KEYS))
    if not figure.value:
        values.bad(node, "This figure has no `value`.", example)
        return None
    return figure


def _review(node: Node | None, values: Values) -> Review | None:
    if node is None or is_empty(node):
        return None
    given = values.fields("reviewed", node, REVIEW_KEYS) if isinstance(node, Mapping) else {"date": node}
    text = values.text("reviewed", given.get("date"))
    try:
        date = spellings.parse_date(text)
    except ValueError as error:
        message = f"`{shorten(text)}` {error}." if text else "`reviewed` has no date."
        values.bad(given.get("date", node), message, "Write year-month-day, like `2025-03-01`.")
        return None
    evidence = values.text("evidence", given.get("evidence"))
    if evidence and not re.fullmatch(r"\d+:[0-9a-f]+", evidence):
        message = f"`{shorten(evidence)}` is not a fingerprint."
        values.bad(given["evidence"], message, "Delete `reviewed`, and let `claimgraph review` write it.")
        return None
    return Review(date, evidence, node.line)


def _source_fields(given: dict[str, Node], values: Values) -> dict[str, Any]:
    authors = values.texts("authors", given.get("authors"))
    if authors and isinstance(given["authors"], Scalar):
        authors = spellings.split_authors(authors[0])
    doi = values.parsed("doi", given.get("doi"), parse_doi, "10.5555/12345678")
    arxiv = values.parsed("arxiv", given.get("arxiv"), parse_arxiv, '"2401.01230"')
    url = values.parsed("url", given.get("url"), parse_url, "https://example.org/paper") or ""
    return {
        **{name: values.text(name, given.get(name)) for name in SOURCE_TEXTS},
        "authors": tuple(authors),
        "year": values.parsed("year", given.get("year"), spellings.parse_year, "2025"),
        "doi": doi or parse_doi(url),
        "arxiv": arxiv or parse_arxiv(doi or "") or parse_arxiv(url),
        "url": url,
        "stated_status": values.choice("status", given.get("status"), spellings.STATUSES),
        "integrity": values.choice("integrity", given.get("integrity"), spellings.INTEGRITIES),
        "teams": tuple(dict.fromkeys(values.texts("team", given.get("team")))),
    }
