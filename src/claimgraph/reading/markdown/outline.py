"""Passes over the block tokens that prepare them for writing."""

import re

from markdown_it.token import Token

_BLOCK_ID = re.compile(r"(?:\A|(?<=\s)|(?<=\]\]))\^[A-Za-z0-9-]+\Z")


def take_footnotes(tokens: list[Token]) -> tuple[list[Token], dict[str, list[Token]]]:
    """The main text, and each footnote's blocks by label. A label defined twice keeps both texts."""
    definitions: dict[str, list[Token]] = {}
    targets: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "footnote_reference_open":
            targets.append(definitions.setdefault(token.meta["label"], []))
        elif token.type == "footnote_reference_close":
            targets.pop()
        else:
            targets[-1].append(token)
    return targets[0], definitions


def name_blocks(tokens: list[Token]) -> None:
    """Move each closing "^id" from its paragraph's text to `meta["anchor"]` of the block that it names."""
    latest: dict[int, Token] = {}  # the last block begun at each level
    for index, token in enumerate(tokens):
        if token.type == "paragraph_open":
            inline = tokens[index + 1]
            match = _BLOCK_ID.search(inline.content, max(0, len(inline.content) - 100))
            if match:
                inline.content = inline.content[: match.start()].rstrip()
                named = token
                if index and tokens[index - 1].type == "list_item_open":
                    named = tokens[index - 1]
                elif not inline.content and index and tokens[index - 1].nesting < 1:
                    earlier = latest.get(token.level, token)
                    named = earlier if _can_be_named(earlier) else token
                named.meta["anchor"] = match[0]
                hidden = named is not token and (token.hidden or not inline.content)
                token.hidden = tokens[index + 2].hidden = hidden
                if hidden:
                    continue
        if token.nesting >= 0:
            latest[token.level] = token


def _can_be_named(block: Token) -> bool:
    return not (
        block.hidden or "anchor" in block.meta or block.type in ("heading_open", "html_block", "inline")
    )


def leading_heading(tokens: list[Token]) -> int | None:
    """The index of a "# heading" that only HTML comments come before."""
    for index, token in enumerate(tokens):
        if token.type != "html_block" or not re.fullmatch(r"(?s)\s*<!--(?:(?!-->).)*+-->\s*", token.content):
            return index if token.tag == "h1" else None
    return None
