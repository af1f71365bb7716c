"""Block tokens to a `Body`."""

import sys

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from claimgraph.format.body import Body
from claimgraph.reading.markdown.anchors import anchor_id, slug
from claimgraph.reading.markdown.code import code_html
from claimgraph.reading.markdown.inline_writer import InlineWriter
from claimgraph.reading.markdown.outline import leading_heading, name_blocks, take_footnotes
from claimgraph.reading.markdown.sanitise import sanitise
from claimgraph.reading.markdown.unsupported import PLUGIN_BLOCKS

_MOST_COLOURED = 200_000  # characters of code in one body; colouring is the slowest thing here
_CALLOUT_TONES = {
    **dict.fromkeys(("tip", "hint", "important", "success", "check", "done"), "tip"),
    **dict.fromkeys(("warning", "warn", "caution", "attention", "question", "help", "faq"), "warning"),
    **dict.fromkeys(("danger", "error", "failure", "fail", "missing", "bug"), "danger"),
    **dict.fromkeys(("quote", "cite", "example"), "quote"),
}


class Writer(InlineWriter):
    """Writes a whole body, block by block. Each body needs a new one."""

    _demotion = 0  # the page has the only h1, so a body with its own moves every heading down
    _code_length = 0

    def body(self, title: str) -> Body:
        """The finished body. A leading "# heading" is taken out if there is no `title` or it says the same."""
        tokens = self.markdown.tokens
        definitions: dict[str, list[Token]] = {}
        if self.markdown.has_carets:
            name_blocks(tokens)
            tokens, definitions = take_footnotes(tokens)
        first = leading_heading(tokens)
        start = 0 if first is None else first + 3
        heading = "" if first is None else self._leading_heading(tokens[first], tokens[first + 1], title)
        self._demotion = bool(self.html) or "h1" in [token.tag for token in tokens[start:]]
        self._blocks(tokens[start:])
        self._footnotes(definitions)
        html = "".join(self.html)
        return Body(
            html=sanitise(html).strip() if self.raw.used else html.rstrip(),
            text="\n".join(self.transcript.paragraphs),
            heading=heading,
            links=tuple(self.transcript.links),
            anchors=tuple(self.anchors.repeats),
            unsupported=tuple(self.unsupported),
        )

    def _leading_heading(self, opener: Token, inline: Token, title: str) -> str:
        words = self._heading(opener, inline)
        if title and slug(title) != slug(words):
            return ""
        self.html.clear()
        if not self.transcript.links:  # links in it still count, and need their place in the text
            self.transcript.clear()
        return " ".join(words.split())

    def _blocks(self, tokens: list[Token]) -> None:
        closers: list[str] = []
        index = 0
        while index < len(tokens):
            token = tokens[index]
            kind = token.type
            step = 3
            if kind == "paragraph_open":
                self._paragraph(token, tokens[index + 1])
            elif kind == "heading_open":
                self._heading(token, tokens[index + 1])
            elif kind == "td_open" or kind == "th_open":
                self._cell(token, tokens[index + 1], first=tokens[index - 1].type == "tr_open")
            elif kind == "callout_open":
                closers.append(self._callout(token, tokens[index + 1]))
                step = 2
            else:
                step = 1
                if token.nesting > 0:
                    closers.append(self._open(token))
                elif token.nesting < 0:
                    self._close(token, closers.pop())
                else:
                    self._leaf_block(token)
            index += step
            if self.raw.open and tokens[index - 1].nesting < 0:
                self.raw.resume(token.level)
        self.raw.leave(0)

    def _id(self, token: Token) -> str:
        anchor = token.meta.get("anchor")
        return f' id="{self.anchors.claim(anchor_id(anchor))}"' if anchor else ""

    def _paragraph(self, opener: Token, inline: Token) -> None:
        html = self.html
        slot = len(html)
        html.append("")
        holds_embed = self.inline(inline, embeds=True)
        self.transcript.end_paragraph()
        if opener.hidden:
            html.append("\n")
        elif holds_embed:  # a <p> cannot hold blocks
            html[slot] = f'<div class="cg-paragraph"{self._id(opener)}>'
            html.append("</div>\n")
        else:
            html[slot] = f"<p{self._id(opener)}>" if opener.meta else "<p>"
            html.append("</p>\n")

    def _heading(self, opener: Token, inline: Token) -> str:
        slot = len(self.html)
        self.html.append("")
        self.inline(inline)
        words = self.transcript.end_paragraph()
        level = min(6, max(2, int(opener.tag[1]) + self._demotion))
        self.html[slot] = f'<h{level} id="{self.anchors.claim(slug(words))}">'
        self.html.append(f"</h{level}>\n")
        return words

    def _cell(self, opener: Token, inline: Token, *, first: bool) -> None:
        """A row is one paragraph of the text, so that a link keeps the figures beside it."""
        side = str(opener.attrs.get("style", "")).removeprefix("text-align:")
        # A large table would otherwise hold a copy of these tags for every cell.
        self.html.append(sys.intern(f'<{opener.tag} align="{side}">' if side else f"<{opener.tag}>"))
        if inline.content and not first:
            self.transcript.say(" · ")
        self.inline(inline, embeds=True)
        self.html.append(sys.intern(f"</{opener.tag}>"))

    def _callout(self, opener: Token, title: Token) -> str:
        box, label = ("details", "summary") if opener.markup else ("div", "p")
        state = {"+": ' open=""', "-": "", "": ' role="note"'}[opener.markup]
        tone = _CALLOUT_TONES.get(opener.info, "note")
        self.html.append(f'<{box} class="cg-callout cg-callout--{tone}"{state}{self._id(opener)}>')
        self.html.append(f'<{label} class="cg-callout-title">')
        if title.content:
            self.inline(title)
        else:
            self.text(opener.info.replace("-", " ").capitalize())
        self.transcript.end_paragraph()
        self.html.append(f"</{label}>\n")
        return f"</{box}>\n"

    def _open(self, token: Token) -> str:
        """Write a container's start, and return its end."""
        tag, anchor = token.tag, self._id(token)
        if tag == "table":
            self.html.append(f'<div class="cg-scroll" tabindex="0"{anchor}><table>')
            return "</table></div>\n"
        if "checked" in token.meta:
            state = 'checked="" aria-label="Done"' if token.meta["checked"] else 'aria-label="To do"'
            self.html.append(f'<li class="cg-task"{anchor}><input type="checkbox" disabled="" {state}>')
        elif "start" in token.attrs:
            self.html.append(f'<ol start="{token.attrs["start"]}"{anchor}>')
        else:
            self.html.append(f"<{tag}{anchor}>")
        return f"</{tag}>\n"

    def _close(self, token: Token, closer: str) -> None:
        if self.raw.open:
            self.raw.leave(token.level + 1)
        self.html.append(closer)
        if token.tag == "tr":
            self.transcript.end_paragraph()

    def _leaf_block(self, token: Token) -> None:
        anchor = self._id(token)
        language = "".join(unescapeAll(token.info).split(maxsplit=1)[:1])
        if token.type == "html_block":
            self.raw.write(token, token.content)
        elif token.type == "hr":
            self.html.append(f"<hr{anchor}>\n")
        elif token.type == "maths_block" or language == "math":
            self.html.append(f"<p{anchor}>")
            self.maths(token, 0, token.content, display=True)
            self.html.append("</p>\n")
        else:
            if language.lower() in PLUGIN_BLOCKS or language.startswith("ad-"):
                self.note_unsupported("block", (language.lower(),), token)
            self._code_length += len(token.content)
            colour_as = language.strip("{.}") if self._code_length < _MOST_COLOURED else ""
            code = code_html(token.content, colour_as)
            self.html.append(f'<div class="highlight"{anchor}><pre><code>{code}</code></pre></div>\n')
            self.transcript.say(token.content)
        self.transcript.end_paragraph()

    def _footnotes(self, definitions: dict[str, list[Token]]) -> None:
        """In the order of their marks. Those that nothing refers to come last, so that no text is lost."""
        if not self.footnotes and not definitions:
            return
        self.html.append('<div class="cg-footnotes" role="doc-endnotes"><ol>')
        labels = iter(definitions)
        written = 0
        while True:
            marked = written < len(self.footnotes)
            if not marked:
                label = next((label for label in labels if label not in self.footnote_numbers), None)
                if label is None:
                    break
                self.footnote_number(label)
            note = self.footnotes[written]
            written += 1
            self.html.append(f'<li id="fn:{written}">')
            if note.inline:
                self.tokens(*note.inline)
                self.transcript.end_paragraph()
            else:
                self._blocks(definitions[note.label])
            if marked:
                self.html.append(f' <a href="#fnref:{written}" role="doc-backlink" aria-label="Back">↑</a>')
            self.html.append("</li>\n")
        self.html.append("</ol></div>")
