"""The examples of the CommonMark specification, 0.31.2."""

import json
import re
from urllib.parse import unquote

from claimgraph.reading.markdown import parse_body
from support.markup import events

CHANGED_ON_PURPOSE = {
    "HTML that is unclosed or badly nested is repaired": [
        *(21, 31, 148, 151, 155, 165, 174, 175, 184, 187, 344, 476, 477, 494, 630, 631, 642, 643)
    ],
    "a table gets the tbody that a browser would give it": [149, 160, 190, 191],
    "classes and other attributes are dropped": [152, 153, 154, 164, 169, 475, 616],
    "scripts, styles, form fields and comments are dropped": [170, 171, 172, 173, 176, 178, 626, 629],
    "a tag that HTML does not have stays text": [150, 163, 201, 491, 524, 536, 613, 614, 615, 617, 623],
    "a link without a destination is only its text": [200, 485, 486, 487, 567],
    "an unknown scheme is not linked": [598, 599, 601],
    "double brackets are links": [548, 559, 590],
    "bare web addresses are links": [602, 608, 611],
}


def comparable(html, links=(), demotion=0):
    """Tags, attributes and text, without what every page adds: ids, code colours and placeholders."""
    html = re.sub(
        r'(?s)<div class="highlight">(.*?)</div>', lambda m: re.sub("</?span[^>]*>", "", m[1]), html
    )
    html = re.sub(r'(?s)<div class="cg-paragraph">(.*?)</div>', r"<p>\1</p>", html)
    html = re.sub(r'(?s)<cg-(ref|embed) i="(\d+)">', lambda m: _as_typed(links[int(m[2])], m[0]), html)
    html = re.sub(r"(?s)(<img [^>]*>)\0.*?</cg-\w+>", r"\1", html).replace("</cg-ref>", "</a>")
    result, in_code = [], False
    for kind, name, attributes in events(html):
        if kind == "text":
            result.append(name if in_code else re.sub(r"[ \n]+", " ", name))
            continue
        in_code = kind == "start" if name == "pre" else in_code
        if re.fullmatch("h[1-6]", name):
            name, attributes = f"h{min(6, int(name[1]) + demotion)}", {}
        if name == "code":
            attributes = {}
        for key in attributes.keys() & {"href", "src"}:
            if not re.match("[a-z]+:", attributes[key]):  # a link into the base has no tooltip of its own
                attributes = {**attributes, key: unquote(attributes[key]), "title": None}
        result.append(f"<{kind} {name} {sorted(attributes.items())}>")
    blocks = r"(<(?:start|end) (?:p|li|[ou]l|blockquote|h\d|hr|pre|div|table|t[rd]) [^>]*>)"
    return re.sub(rf" ?{blocks} ?", r"\1", "".join(result)).strip()


def _as_typed(link, placeholder):
    address = (link.name + (f"#{link.anchor}" if link.anchor else "")).replace("%", "%25")
    address = address.replace("&", "&amp;").replace('"', "&quot;")
    if link.form == "image":
        return f'<img src="{address}" alt="{link.text}">\0'
    return f'<a href="{address}">' if link.form == "markdown" else placeholder


def differs(example):
    body = parse_body(example["markdown"], title="Another title")
    expected = comparable(example["html"], demotion="<h1>" in example["html"])
    return comparable(body.html, body.links) != expected


def test_only_the_listed_examples_differ(shared_data):
    examples = json.loads((shared_data / "commonmark" / "spec-0.31.2.json").read_text(encoding="utf-8"))
    listed = sorted(number for numbers in CHANGED_ON_PURPOSE.values() for number in numbers)
    assert len(examples) == 652
    assert [example["example"] for example in examples if differs(example)] == listed
