"""Templates mean what they do in stock Jinja, and escape as much."""

import jinja2
import pytest
from markupsafe import Markup

from claimgraph.pages.shared.engine import QuickEnvironment

MACROS = """
{% macro bold(text, tail="<tail>") %}<b>{{ text }}{{ tail }}</b>{% endmacro %}
{% macro box(title, size=2) %}<div title="{{ title }}">{{ size }}{{ caller(title) }}</div>{% endmacro %}
"""
LAYOUT = "<main>{% block outer %}<i>{% block inner %}{% endblock %}</i>{% endblock %}</main>"
VALUES = {"text": '<a href="x">&\'', "safe": Markup("<br>"), "rows": [{"key": "<1>"}, {"key": 2}], "no": ""}


def rendered(environment, body):
    page = '{% extends "layout" %}{% from "macros" import bold, box %}{% block inner %}BODY{% endblock %}'
    files = {"macros": MACROS, "layout": LAYOUT, "page": page.replace("BODY", body)}
    made = environment(loader=jinja2.DictLoader(files), autoescape=True, undefined=jinja2.StrictUndefined)
    return made.get_template("page").render(VALUES)


@pytest.mark.parametrize(
    "body",
    [
        "{{ text }}{{ safe }}{{ 3 }}{{ none }}{{ '<' }}{{ '<' | safe }}",
        "{{ '<' if text }}{{ '<' if no }}{{ text if no else safe }}{{ safe if no else text if text }}",
        "{{ '<' ~ text }}{{ safe ~ text ~ 1 }}{{ (text ~ safe) | length }}{{ '<' + text }}",
        "{{ bold(text) }}{{ bold(safe, text) }}{{ bold(text, tail=text) }}{{ bold(bold(text)) }}",
        "{{ bold(text) if text else text }}{{ text ~ bold(text) }}{{ bold(text) | upper }}",
        "{% set made = bold(text) %}{{ made }}{% set kept %}{{ text }}{% endset %}{{ kept }}",
        "{% call(title) box(text) %}{{ title }}{{ bold(title) }}{% endcall %}",
        "{% call(title) box(text, 3) %}{{ title }}{% endcall %}{% call(t) box(text, size=4) %}<{% endcall %}",
        "{% for row in rows %}{{ row['key'] }}{{ ', ' if not loop.last }}{% else %}<{% endfor %}",
        "{{ text[1:3] }}{{ rows[-1]['key'] }}{% if no %}<{% elif text %}{{ text }}{% endif %}",
    ],
)
def test_it_agrees_with_jinja(body):
    assert rendered(QuickEnvironment, body) == rendered(jinja2.Environment, body)


@pytest.mark.parametrize(
    "body", ["{{ lacking }}", "{{ bold() }}", "{{ rows[0]['other'] }}", "{{ text.other }}"]
)
def test_what_is_missing_is_an_error(body):
    with pytest.raises((jinja2.UndefinedError, KeyError, AttributeError)):
        rendered(QuickEnvironment, body)
