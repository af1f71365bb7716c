"""A source's page."""

from typing import Any

from claimgraph.base import Base
from claimgraph.diagnostics import shell_word
from claimgraph.evidence.impact import standings_without
from claimgraph.evidence.wording import is_et_al
from claimgraph.identifiers import arxiv_url, doi_url, identity
from claimgraph.model import Source
from claimgraph.pages.connections import SHOWN
from claimgraph.pages.contribute import new_description
from claimgraph.pages.evidence_lists import groups, questions_by_study
from claimgraph.pages.frame import item_frame, item_page
from claimgraph.pages.links import card, item_link
from claimgraph.pages.parts import Page

_AUTHORS_SHOWN = 30


def source_page(base: Base, source: Source) -> Page:
    study = base.ledger.study_of[source.id]
    links = _links(source)
    new_file = new_description(base, source) if source.incomplete else None
    frame = item_frame(base, source, _schema(source, links), new_file=new_file)
    changes = standings_without(base.ledger, study)
    questions = questions_by_study(base).get(study.id, [])
    own = card(base, source.id)
    others = [report.id for report in study.sources[: SHOWN + 1] if report.id != source.id][:SHOWN]
    view = {
        "citation": base.citation(source.id),
        "authors": _authors(source),
        "published": _published(source),
        "year": source.year,
        "links": links,
        "facts": own.facts,
        "teams": source.teams,
        "incomplete": source.incomplete,
        "integrity": study.integrity,
        "marked_elsewhere": source.integrity != study.integrity,
        "reports": [card(base, id_) for id_ in others],
        "more_reports": len(study.sources) - 1 - len(others),
        "notes": groups(base, source.id),
        "changes": [(item_link(base, change.id), change.after) for change in changes[:SHOWN]],
        "questions": [item_link(base, id_) for id_ in questions[:SHOWN]],
        "more_changes": max(len(changes) - SHOWN, 0),
        "more_questions": max(len(questions) - SHOWN, 0),
        "command": f"claimgraph impact {shell_word(source.id)}",
    }
    said = ("Retracted" if not study.live else "", own.summary, ", ".join(own.facts))
    return item_page(source, frame, " · ".join(filter(None, said)), view)


def _authors(source: Source) -> str:
    # Where a name is written "Family, Given", commas cannot also part one name from the next.
    separator = "; " if any("," in author for author in source.authors) else ", "
    names = [author for author in source.authors if not is_et_al(author)][:_AUTHORS_SHOWN]
    return separator.join(names) + (" et al." if names and len(names) < len(source.authors) else "")


def _published(source: Source) -> str:
    volume = f"{source.volume}({source.issue})" if source.issue else source.volume
    where = (f"{source.venue} {volume}".strip(), source.pages, source.publisher)
    return ", ".join(filter(None, where))


def _links(source: Source) -> list[tuple[str, str, str]]:
    """Label, text and address."""
    links = []
    if source.doi:
        links.append(("DOI", source.doi, doi_url(source.doi)))
    if source.arxiv:
        links.append(("arXiv", source.arxiv, arxiv_url(source.arxiv)))
    if source.url and identity(source.url) not in {identity(text) for _, text, _ in links}:
        links.append(("Web", source.url.partition("://")[2], source.url))
    return links


def _schema(source: Source, links: list[tuple[str, str, str]]) -> dict[str, Any]:
    """The page is about the work. It is not the work, and has another author and licence."""
    work = {
        "@type": "ScholarlyArticle" if source.doi or source.arxiv else "CreativeWork",
        "name": source.title,
        "author": [{"name": name} for name in source.authors[:_AUTHORS_SHOWN] if not is_et_al(name)],
        "datePublished": str(source.year or ""),
        "sameAs": [address for _, _, address in links],
        "creativeWorkStatus": "Retracted" if source.integrity == "retracted" else "",
    }
    return {"@type": "WebPage", "about": {key: value for key, value in work.items() if value}}
