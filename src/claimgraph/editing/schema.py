"""JSON Schemas of front matter, for editors. They describe the clean form; the reader forgives more."""

from typing import Any, get_args

from claimgraph.model import KINDS, RELATIONS, Integrity, Kind, Read, Status
from claimgraph.reading.fields import COMMON_FIELDS, FIELDS, FIGURE_KEYS

Schema = dict[str, Any]

# The draft that editors support most widely.
_DIALECT = "http://json-schema.org/draft-07/schema#"
# An editor takes `1984` for a number and `No` for a boolean, where claimgraph reads text.
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_FLAG: Schema = {"type": ["boolean", "null"]}
# To YAML, an unquoted [[name]] is a list in a list.
_NAME: Schema = {"anyOf": [_TEXT, {"type": "array", "items": {"type": "array", "items": _TEXT}}]}

_MEANINGS = {
    "title": "The title. A claim's title is the claim.",
    "tags": "Topics.",
    "aliases": "Other names that links may use.",
    "draft": "If true, the item is neither counted nor published.",
    "answer": "The answer, in a sentence or two.",
    "scope": "What the question covers.",
    "caveat": "What a reader should be wary of.",
    "reviewed": "When the answer was last compared with its evidence. `claimgraph review` writes it.",
    "start_with": "Notes or claims to read first, in order.",
    "finding": "One sentence on what the study found.",
    "evidence": "The sources of the finding. The note's stances apply to every one.",
    "limits": "What the study cannot show.",
    "supports": "Claims that this speaks for.",
    "contradicts": "Claims that this speaks against.",
    "qualifies": "Claims on which this puts a limit or a condition, without taking a side.",
    "answers": "Questions for which this is a candidate answer.",
    "informs": "Questions for which this is background.",
    "extends": "Notes that this takes further.",
    "parallels": "Notes with a like finding.",
    "explains": "Notes whose finding this accounts for.",
    "authors": "Each as `Given Family`, `Family, Given` or an organisation. The last may be `et al.`",
    "year": "The year of publication.",
    "venue": "The journal or conference.",
    "doi": "The DOI.",
    "arxiv": "The arXiv id.",
    "url": "An http or https address.",
    "status": "Whether the report was peer reviewed.",
    "integrity": "A study with a retracted source is shown and never counted.",
    "design": "A few words, like `randomised trial`.",
    "team": "A name shared by studies that are not independent of each other.",
    "same_study_as": "Other reports of the same study.",
    "entry_type": "A CSL type, like `article-journal`.",
    "volume": "The volume of the venue.",
    "issue": "The issue of the venue.",
    "pages": "The pages in the venue.",
    "publisher": "The publisher.",
}


def _one_or_many(entry: Schema) -> Schema:
    return {"anyOf": [entry, {"type": "array", "items": entry}]}


def _choice(literal: object) -> Schema:
    return {"enum": [*get_args(literal), None]}


def _record(required: str, **properties: Schema) -> Schema:
    return {"type": "object", "required": [required], "properties": properties, "additionalProperties": False}


def _text(description: str) -> Schema:
    return {"description": description, **_TEXT}


_RELATION = _record(
    "to",
    to=_one_or_many(_NAME),
    why=_text("The reason for the relation."),
    indirect=_text("True, or the reason, if the study did not itself test the subject and outcome."),
)
_READING = _record(
    "source",
    source={"description": "A source's name, DOI, arXiv id or web address.", **_one_or_many(_NAME)},
    at=_text("Where in the source."),
    read={"description": "How much of the source was read.", **_choice(Read)},
    figures=_one_or_many(_record("value", **dict.fromkeys(FIGURE_KEYS, _TEXT))),
    quote=_text("The source's exact words."),
)
_REVIEW = _record("date", date=_TEXT, evidence={"type": "string", "pattern": "^[0-9]+:[0-9a-f]+$"})
_SHAPES: dict[str, Schema] = {
    **dict.fromkeys(("tags", "aliases", "authors", "team"), _one_or_many(_TEXT)),
    **{name: _one_or_many({"anyOf": [_NAME, _RELATION]}) for kind in KINDS for name in RELATIONS[kind]},
    "draft": _FLAG,
    "evidence": _one_or_many({"anyOf": [_NAME, _READING]}),
    "reviewed": {"anyOf": [_TEXT, _REVIEW]},
    "status": _choice(Status),
    "integrity": _choice(Integrity),
}


def front_matter_schema(kind: Kind | None = None) -> Schema:
    """One kind's schema, or one that accepts any kind and holds each under `definitions`."""
    if kind:
        return {"$schema": _DIALECT, **_of_kind(kind)}
    return {
        "$schema": _DIALECT,
        "title": "claimgraph front matter",
        "anyOf": [{"$ref": f"#/definitions/{each}"} for each in KINDS],
        "definitions": {each: _of_kind(each) for each in KINDS},
    }


def _of_kind(kind: Kind) -> Schema:
    own = (*COMMON_FIELDS, *FIELDS[kind], *RELATIONS[kind])
    misplaced = sorted({"evidence", *(name for other in KINDS for name in RELATIONS[other])} - set(own))
    return {
        "title": f"claimgraph {kind}",
        "type": "object",
        "properties": {name: {"description": _MEANINGS[name], **_SHAPES.get(name, _TEXT)} for name in own},
        # Other keys are allowed, since vaults bring their own.
        "propertyNames": {"not": {"enum": misplaced}},
    }
