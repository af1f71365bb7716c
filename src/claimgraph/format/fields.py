"""How a field is declared: as an attribute of a class, annotated with a `Field`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, get_args, get_type_hints

from msgspec import Struct

from claimgraph.format import nodes
from claimgraph.format.nodes import Node
from claimgraph.format.shapes import PROSE, BadValueError, Schema, Shape
from claimgraph.format.values import Values, is_empty

# Where search puts a field's words, from the weightiest to the lightest. Details are found, but never quoted.
SearchPart = Literal["aliases", "keywords", "summary", "text", "details"]


@dataclass(frozen=True)
class Field:
    """One key of front matter, with all that the rest of the program needs to know about it."""

    meaning: str  # for editors, through the schema
    shape: Shape = PROSE  # how its value is written and read
    key: str = ""  # what the author types, if that is not the attribute's name
    label: str = ""  # what a page calls it, if that is not the key with a capital
    search: SearchPart | None = None
    export: str | bool = True  # False keeps it out of exports, and a name replaces the attribute's
    optional: bool = False  # whether exports leave it out where it is empty
    linked_data: str = ""  # its term in JSON-LD, if a public vocabulary has one
    scaffold: str | None = None  # what `claimgraph new` writes after the key; None leaves the key out
    mistaken_for: tuple[str, ...] = ()  # other keys that people type for it, which get a "did you mean"
    since: int = 1  # the first format that has it; in a base of an earlier one, the key is the author's own
    # `fields_of` fills these in.
    attribute: str = ""
    type: Any = None


@cache
def fields_of(owner: type) -> dict[str, Field]:
    """The declared fields of a kind of item or of a record, by key, in the order of their declaration."""
    found = {}
    for attribute, hint in get_type_hints(owner, include_extras=True).items():
        for field in getattr(hint, "__metadata__", ()):
            key = field.key or attribute
            found[key] = replace(
                field,
                key=key,
                label=field.label or key.replace("_", " ").capitalize(),
                export=attribute if field.export is True else field.export,
                attribute=attribute,
                type=get_args(hint)[0],
            )
    return found


def read_declared(owner: type, given: Mapping[str, Node], values: Values) -> dict[str, Any]:
    """The given values, read by their fields' shapes. An empty or bad one is left out, so its default holds."""
    fields = fields_of(owner)
    return {
        field.attribute: value
        for key, node in given.items()
        if (field := fields.get(key)) and (value := field.shape.read(key, node, values)) not in (None, "")
    }


def properties(fields: Mapping[str, Field]) -> dict[str, Schema]:
    """The JSON Schema of each declared field."""
    return {key: {"description": f.meaning, **f.shape.schema} for key, f in fields.items()}


def record_schema(owner: type, *required: str) -> Schema:
    """The JSON Schema of a record, in which an unknown key is an error."""
    keys = properties(fields_of(owner))
    return {"type": "object", "required": list(required), "properties": keys, "additionalProperties": False}


def record(
    owner: type[Struct],
    example: str,
    *required: str,
    complete: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> Shape:
    """The shape of a value with keys of its own. Any fault in it drops all of it, since its parts belong together.

    `complete` may add attributes, or raise BadValueError. The record's `line`, and a key's in `KEY_line`, are filled
    in where the class has them.
    """

    def read(key: str, node: Node, values: Values) -> Struct | None:
        faults, hint = len(values.diagnostics), f"Write it like `{key}: {example}`."
        if not isinstance(node, nodes.Mapping):
            if not is_empty(node):
                values.bad(node, f"`{key}` needs its parts named.", hint)
            return None
        given = values.fields(key, node, fields_of(owner))
        found = read_declared(owner, given, values)
        if len(values.diagnostics) > faults:
            return None
        lines = {"line": node.line} | {f"{name}_line": each.line for name, each in given.items()}
        try:
            if missing := [name for name in required if name not in found]:
                raise BadValueError(f"`{key}` has no `{missing[0]}`.", hint)
            return owner(
                **complete(found), **{n: line for n, line in lines.items() if n in owner.__struct_fields__}
            )
        except BadValueError as error:
            values.bad(node, *error.args)
            return None

    return Shape(read, record_schema(owner, *required))


def texts_of(holder: Struct) -> list[tuple[Field, str]]:
    """Every piece of text in an item's fields, and in the records that they hold, each with its field."""
    found: list[tuple[Field, str]] = []
    for field in fields_of(type(holder)).values():
        if value := getattr(holder, field.attribute):
            for each in value if type(value) is tuple else (value,):
                if type(each) is str:
                    found.append((field, each))
                elif isinstance(each, Struct):
                    found += texts_of(each)
    return found
