"""What changed: the Changes page and its feed, each question's history, and the details of a stale notice."""

from collections.abc import Iterator
from functools import partial

from claimgraph.base import Base
from claimgraph.format.items import Question
from claimgraph.pages.history.archive import lasting_address, month_in_words, month_pages, months
from claimgraph.pages.history.feed import FEED, atom
from claimgraph.pages.history.told import missing_history, since_reviews, told
from claimgraph.pages.history.views import ChangeView, change_view, linked, question_change_view
from claimgraph.pages.sections.section import Section
from claimgraph.pages.shared.links import item_link
from claimgraph.pages.shared.paging import PAGE_SIZE, More, Paged, numbered, page_numbers, page_of
from claimgraph.pages.shared.parts import Bundle, Feature, Page, Pages, Site
from claimgraph.pages.shared.tabs import changes_address
from claimgraph.runtime.memo import per_base

_ON_A_QUESTION = 5  # changes
_ON_THE_HOME_PAGE = 3
_IN_A_NOTICE = 30  # sentences


def latest_changes(base: Base, site: Site) -> object:
    """The newest few for the home page, or None with `history` off."""
    if not (address := changes_address(base)):
        return None
    return {"changes": _newest(base, _ON_THE_HOME_PAGE), "address": address, "feed": site.url and FEED}


def stale_details(base: Base, question: Question) -> object:
    """What a stale notice adds, or None with `history` off."""
    if not base.settings.history:
        return None
    since = since_reviews(base).get(question.id)
    sentences = since.sentences if since else []
    shown = linked(base, sentences[:_IN_A_NOTICE])
    summary = linked(base, since.summary if since else [])
    return {
        "is_known": bool(since),
        "summary": summary,
        "sentences": shown,
        "more": len(sentences) - len(shown),
    }


def _newest(base: Base, most: int) -> list[ChangeView]:
    return [change_view(base, change) for change in told(base).changes[:most]]


def _paged(base: Base, question: str) -> Paged:
    return Paged(base.address(question), "history")


def _pages(base: Base, site: Site) -> Pages:
    if not (address := changes_address(base)):
        return
    yield address, partial(_changes_page, base, site)
    for month, of_month in months(base).items():
        for number in page_numbers(len(of_month)):
            yield month_pages(base, month).address(number), partial(_month_page, base, month, number)
    for id_, changes in told(base).by_question.items():
        for number in page_numbers(len(changes)) if len(changes) > _ON_A_QUESTION else ():
            yield _paged(base, id_).address(number), partial(_question_page, base, id_, number)


def _changes_page(base: Base, site: Site) -> Page:
    address, is_cut = changes_address(base), len(told(base).changes) > PAGE_SIZE
    by_month = [
        (month_in_words(month), month_pages(base, month).address(1), len(changes))
        for month, changes in reversed(months(base).items())
    ]
    view = {
        "changes": _newest(base, PAGE_SIZE),
        "months": by_month if is_cut else [],
        "missing": missing_history(base),
        "feed": site.url and FEED,
    }
    description = (
        "Each change to a standing, a pooled estimate, a question’s studies or an answer, newest first."
    )
    return Page(address, address, "Changes", description, "history/changes.html", view)


def _month_page(base: Base, month: str, number: int) -> Page:
    paged, name = month_pages(base, month), month_in_words(month)
    shown, pager = page_of(months(base)[month], paged, number)
    view = {
        "month": name,
        "changes": [change_view(base, change) for change in shown],
        "pager": pager,
        "missing": missing_history(base) if month == min(months(base)) else "",
    }
    title, description = numbered(f"Changes in {name}", number), "The month’s changes, oldest first."
    return Page(paged.address(number), paged.owner, title, description, "history/month.html", view)


def _question_page(base: Base, id_: str, number: int) -> Page:
    paged, link = _paged(base, id_), item_link(base, id_)
    shown, pager = page_of(told(base).of_question(id_), paged, number)
    view = {
        "question": link,
        "changes": [question_change_view(base, *each) for each in shown],
        "pager": pager,
        "missing": missing_history(base),
    }
    title, description = numbered(f"History: {link.title}", number), "How its evidence and answer changed."
    return Page(paged.address(number), "questions/", title, description, "history/question.html", view)


def _feed(base: Base, site: Site) -> Iterator[Bundle]:
    def contents() -> tuple[str, list[tuple[ChangeView, str]], str]:
        latest = told(base).changes[:PAGE_SIZE]
        changes = [(change_view(base, change), lasting_address(base, change)) for change in latest]
        return changes_address(base), changes, missing_history(base)

    if base.settings.history and site.url:
        yield Bundle(FEED, contents, lambda: [(FEED, atom(site, *contents()))])


@per_base  # so that a commit leaves alone the questions that it does not touch
def _history(base: Base, id_: str) -> object:
    changes = told(base).of_question(id_)
    hidden = len(changes[_ON_A_QUESTION:])
    return {
        "changes": [question_change_view(base, *each) for each in changes[:_ON_A_QUESTION]],
        "total": len(changes),
        "more": More(hidden, _paged(base, id_).address(1)) if hidden else None,
        "missing": missing_history(base),
    }


HISTORY = Section(
    "cg-history",
    "History",
    lambda base, question: base.settings.history and _history(base, question.id),
    "history/parts.html:history",
    classes="cg-screen-only",
    feature=Feature(_pages, _feed),
)
