"""Bases for the export tests: awkward text everywhere, and every twist of the counting rule."""

import json
import random
import re

AWKWARD = [
    "She said \"no\" and 'never'",
    "<b>bold</b> </script><script>alert(1)</script> <!-- & &amp; &#35;",
    "p < 0.05 and q > 1 ]]> href",
    "C:\\new\\table \\N \\l \\\" ends in \\",
    "See https://example.org/a_b?c=1&d=%20#e // not a comment /* nor this */",
    "Bell \x07 escape \x1b[31m null \x00 delete \x7f end \uffff",
    "Emoji 🧠👩‍🔬 :smile: .v. .A. .->. .~.",
    "模型能理解错误信念吗？",
    "=1+1", "+1 for this", "-2 points", "@SUM(A1)",
    "snake_case *stars* **bold** `code` [12] [[wiki]] {x} }{ #4 $5 and $6 50% ~ ^ | ; ==mark==",
    "1. first -- second --- third ``quoted'' (1) === %% {init}",
    "$$x$$ fa:fa-car www.example.org", "# heading", "> quote", "end", "1984", "No",
]  # fmt: skip
NAMES = [
    'Who "asks" <why>',
    "C++ [pilot] {x} & co",
    "实验 🧠",
    "a_b.v.c",
    "back\\slash",
    "=cmd",
    "It's 50% #1",
]


def generated_titles(count, seed=1):
    """Runs of the pieces that mean something to one format or another."""
    pieces = [
        *"\"'<>\\&#*_[]{}()|~^$%@`:;.,=+-/!? ",
        "a",
        "B",
        "v",
        "7",
        "é",
        "信",
        "🧠",
        "\x01",
        "//",
        "->",
        " and ",
    ]
    chance = random.Random(seed)
    titles = ("".join(chance.choices(pieces, k=chance.randint(1, 14))) for _ in range(count))
    return [" ".join(title.split()) or "x" for title in titles]


def shown(text):
    """What a format that cannot hold control characters shows."""
    return re.sub("[\x00-\x1f\x7f-\x9f\uffff]", "\ufffd", text)


def page(body="", **fields):
    """Unlike `bases.page`, escapes what YAML does not allow raw."""
    text = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return "---\n{}---\n{}".format(
        re.sub("[\x7f\uffff]", lambda match: f"\\u{ord(match[0]):04x}", text), body
    )


def awkward_files(names=NAMES):
    titles = AWKWARD + generated_titles(25)
    config = {"site_name": 'A "base" <b> & @misc{x, === %%{init}%%', "site_url": "https://example.org/lab/"}
    files = {"mkdocs.yml": json.dumps(config | {"plugins": [{"claimgraph": {"license": "CC0-1.0"}}]})}
    for n, text in enumerate(titles):
        stance = ("supports", "contradicts", "qualifies")[n % 3]
        reading = {"source": f"s{n}", "at": text, "read": "full", "figures": [{"what": text, "value": text}]}
        files |= {
            f"questions/q{n}.md": page(f"See [[n{n}]].", title=text, answer=text),
            f"claims/c{n}.md": page(title=text, answers=[f"q{n}"], tags=["a & b"]),
            f"notes/n{n}.md": page(
                f"[[c{n}]]", title=text, finding=text, evidence=[reading],
                **{stance: [{"to": f"c{n}", "why": text, "indirect": n % 2 == 1}]},
            ),
            f"sources/s{n}.md": page(
                title=text, authors=["Given Family", "Example Institute"], year=2000 + n, venue=text, design=text,
                doi=f"10.5555/a_{n}", url=f"https://example.org/{n}?a=1&b=%7E#c",
                **({"integrity": "retracted"} if n % 5 == 0 else {}),
            ),
        }  # fmt: skip
    for n, name in enumerate(names):
        files[f"sources/{name}.md"] = page(title=f"Named source {n}", aliases=[f"named{n}"])
        files[f"notes/{name}.md"] = page(title=f"Named note {n}", evidence=f"named{n}", supports="c0")
    files["notes/bare.md"] = page(
        evidence=["10.5555/unknown", "https://example.org/x{y}"], extends="n1", informs="q1"
    )
    return files


def tangled_files(seed):
    """Shared studies, joined teams, retractions and indirect links, at random."""
    chance = random.Random(seed)

    def some(prefix, count, most):
        return [f"{prefix}{n}" for n in chance.sample(range(count), chance.randint(0, most))]

    def relations(prefix, count, most):
        return [{"to": name, "indirect": chance.random() < 0.3} for name in some(prefix, count, most)]

    files = {
        f"questions/q{n}.md": page(" ".join(f"[[{name}]]" for name in some("n", 16, 2))) for n in range(3)
    }
    for n in range(10):
        files[f"claims/c{n}.md"] = page(
            answers=relations("q", 3, 1), informs=some("q", 3, 1), qualifies=some("c", n, min(n, 1))
        )
    for n in range(16):
        stances = {
            name: relations("c", 10, most)
            for name, most in (("supports", 2), ("contradicts", 1), ("qualifies", 1))
        }
        files[f"notes/n{n}.md"] = page(evidence=some("s", 12, 2), informs=some("q", 3, n % 2), **stances)
    for n in range(12):
        files[f"sources/s{n}.md"] = page(
            team=[chance.choice((str.upper, str.lower))(team) for team in some("t", 6, 2)],
            status=chance.choice(("reviewed", "preprint")),
            same_study_as=some("s", n, 1) if n > 8 else [],
            **({"integrity": "retracted"} if chance.random() < 0.12 else {}),
        )
    return files
