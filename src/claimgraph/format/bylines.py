"""A source's `authors` in front matter: how they are read, and what to write so that they read back the same."""

from functools import lru_cache

from claimgraph.format.author_spellings import parse_author_list, parse_authors
from claimgraph.format.authors import Author, Byline, organisation, person
from claimgraph.format.fields import fields_of, properties
from claimgraph.format.nodes import Mapping, Node, Scalar
from claimgraph.format.shapes import ANY_TEXT, Shape, one_or_many
from claimgraph.format.values import Values, is_empty

_ORGANISATION_KEYS = ("organisation", "organization", "literal")
AUTHOR_KEYS = tuple(dict.fromkeys((*fields_of(Author), *_ORGANISATION_KEYS)))


def _byline(key: str, node: Node, values: Values) -> Byline:
    if isinstance(node, Scalar):
        return parse_authors(values.text(key, node))
    return parse_author_list(
        _author(key, entry, values) if isinstance(entry, Mapping) else values.text(key, entry)
        for entry in values.each(node)
    )


def _author(key: str, node: Mapping, values: Values) -> Author:
    # BibTeX's mark for an organisation, {Its Name}, is to YAML a key without a value.
    if len(node.pairs) == 1 and is_empty(node.pairs[0][1]) and node.pairs[0][0].text not in AUTHOR_KEYS:
        return organisation(values.text(key, node.pairs[0][0]))
    given = values.fields(key, node, AUTHOR_KEYS)
    if len(given) < len(node.pairs):
        return Author()
    parts = {name: text for name, part in given.items() if (text := values.text(name, part))}
    whole = [parts[name] for name in _ORGANISATION_KEYS if name in parts]
    if len(whole) == len(parts) == 1:
        return organisation(whole[0])
    if "family" in parts and not whole:
        return person(**parts)
    hint = "Write `{family: …, given: …}` for a person, or `{organisation: …}`."
    values.bad(node, "An author needs either `family` or, by itself, `organisation`.", hint)
    return Author()


_PARTS = {"type": "object", "properties": properties(fields_of(Author)), "additionalProperties": False}
BYLINE = Shape(_byline, one_or_many({"anyOf": [ANY_TEXT, _PARTS]}), is_list=True)


def byline_entries(byline: Byline) -> list[str | dict[str, str]]:
    """The entries of `authors`. A name's parts are spelt out only if its text would be misread."""
    entries = [name.written if is_read_as(name.written, name) else name.parts for name in byline.names]
    return entries + ["et al."] * byline.et_al


@lru_cache(maxsize=1 << 16)  # Each format of bibliography asks the same.
def is_read_as(text: str, name: Author) -> bool:
    """Whether this text, in a list of authors, gives exactly this name."""
    found = parse_author_list([text])
    return not found.et_al and [each.parts for each in found.names] == [name.parts]
