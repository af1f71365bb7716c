"""The search page, the files that it searches, and the notes that a question page suggests."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from claimgraph.base import Base
from claimgraph.pages.shared.links import item_link
from claimgraph.pages.shared.parts import ASSETS, Bundle, Feature, Page, Site, data_script, is_large
from claimgraph.runtime.memo import per_base
from claimgraph.search.askable_texts import ASKABLE, Texts, texts_to_ask
from claimgraph.search.cards import HOW_TO_PROPOSE, result_card
from claimgraph.search.documents import Document, document_of, manual_documents
from claimgraph.search.english import CREDIT, english_files, english_version
from claimgraph.search.numbering import Numbering, number_documents

if TYPE_CHECKING:
    from claimgraph.search.index import Index

FOLDER = f"{ASSETS}search/"
SUGGESTIONS = 3
_LISTED_QUESTIONS = 12
_NUMBERS_PER_FILE = 32  # of which four to eight are in use
_FILES_PER_BUNDLE = 32  # so that an edit makes only a few files again

Files = Iterator[tuple[str, bytes]]


def search_page(base: Base, site: Site) -> Page:
    """The search page, which lists a few questions until something is typed."""
    listed = [item_link(base, each.id) for each in base.questions[:_LISTED_QUESTIONS]]
    view = {"questions": listed, "others": len(base.questions) - len(listed)}
    return Page(
        "search/", "search/", "Search", f"Ask {site.name} in your own words.", "search/search.html", view
    )


def search_bundles(base: Base, site: Site) -> list[Bundle]:
    """What every base shares, and then an index and result cards, for the items and for the manual."""
    manual = _published_manual(base, site)
    synonyms = base.settings.synonyms
    # The texts would be a tenth of a large site, so the browser takes them from the pages, if it can fetch those.
    quoting = not (is_large(base) and site.directory_urls)
    return [
        Bundle(f"{FOLDER}settings.js", site.remote.question_form, partial(_settings_file, site)),
        Bundle(f"{FOLDER}english/", english_version, _english_files),
        Bundle(
            f"{FOLDER}items/index/",
            None,
            lambda: _item_index(base),
            # Question pages search the index for notes to suggest.
            with_pages=tuple(base.address(question.id) for question in base.questions),
        ),
        Bundle(
            f"{FOLDER}manual/index/",
            lambda: (manual, synonyms),
            partial(_manual_index, base, manual),
        ),
        *_card_bundles(base, "items", number_documents(base.items.values()), quoting),
        *_card_bundles(base, "manual", number_documents(manual), True),
    ]


def start_indexing(base: Base) -> None:
    """Make the index on a second core, while a build checks the base and plans the site on the first."""
    base.memo.start_early(base, _item_index, _suggestions)


def possibly_relevant(base: Base, question: str) -> tuple[str, ...]:
    """The ids of the few closest notes that are not linked to a question."""
    return _suggestions(base)[question]


@per_base
def _suggestions(base: Base) -> dict[str, tuple[str, ...]]:
    from claimgraph.search.ranking import Searcher
    from claimgraph.search.related import related_notes

    searcher = Searcher(base)
    return {
        question.id: tuple(hit.document.id for hit in related_notes(base, searcher, question, SUGGESTIONS))
        for question in base.questions
    }


def _published_manual(base: Base, site: Site) -> list[Document]:
    """Another plugin may have withheld a docs page, and then its text must stay out too."""
    addresses = {"", *(page.address for page in site.docs)}
    return [each for each in manual_documents(base) if each.address in addresses]


def _settings_file(site: Site) -> Files:
    from claimgraph.search.shards import language

    of_site = {
        "numbersPerFile": _NUMBERS_PER_FILE,
        "filesPerFolder": _FILES_PER_BUNDLE,
        "proposalLink": site.remote.question_form(),
        "howToPropose": HOW_TO_PROPOSE,
    }
    yield data_script(f"{FOLDER}settings.js", language() | of_site)


def _english_files() -> Files:
    yield f"{FOLDER}english/credit.txt", CREDIT.encode()
    yield from (
        data_script(f"{FOLDER}english/{number}.js", text) for number, text in enumerate(english_files())
    )


@per_base
def _item_index(base: Base) -> list[tuple[str, bytes]]:
    from claimgraph.search.index import index_of

    return list(_index_files("items", index_of(base)))


def _manual_index(base: Base, found: list[Document]) -> Files:
    from claimgraph.search.index import Index

    return _index_files("manual", Index(base.settings, found, "manual"))


def _index_files(name: str, index: "Index") -> Files:
    from claimgraph.search.shards import index_files

    return (data_script(f"{FOLDER}{name}/index/{path}.js", data) for path, data in index_files(index))


def _card_bundles(base: Base, name: str, numbering: Numbering[Any], quoting: bool) -> Iterator[Bundle]:
    entries = numbering.documents if name == "manual" else (item.id for item in numbering.documents)
    size = _NUMBERS_PER_FILE * _FILES_PER_BUNDLE
    for folder, found in groupby(zip(numbering.numbers, entries, strict=True), lambda pair: pair[0] // size):
        prefix, some = f"{FOLDER}{name}/cards/{numbering.name}/{folder}/", dict(found)
        yield Bundle(prefix, None, partial(_card_files, base, prefix, some, quoting))
        # Wordings are needed before any card and are much smaller. They are slow to make, and seldom change.
        if name == "items" and any(id_.partition("s/")[0] in ASKABLE for id_ in some.values()):
            wordings = f"{prefix}wordings-"
            yield Bundle(wordings, partial(_asked, base, some), partial(_wording_files, base, wordings, some))


def _card_files(base: Base, prefix: str, entries: dict[int, str | Document], quoting: bool) -> Files:
    found = {
        n: document_of(base, base.items[e], to_show=True) if isinstance(e, str) else e
        for n, e in entries.items()
    }
    return _by_number(prefix, {n: result_card(base, each, quoting=quoting) for n, each in found.items()})


def _asked(base: Base, ids: dict[int, str]) -> tuple[dict[int, Texts], Sequence[Sequence[str]]]:
    """All that the wordings are made from: the texts by number, and the base's synonyms."""
    items = {n: item for n, id_ in ids.items() if (item := base.items[id_]).kind in ASKABLE}
    texts = {n: texts_to_ask(base, document_of(base, item)) for n, item in items.items()}
    return texts, base.settings.synonyms


def _wording_files(base: Base, prefix: str, ids: dict[int, str]) -> Files:
    from claimgraph.search.counts import stem_synonyms
    from claimgraph.search.wordings import askable

    texts, groups = _asked(base, ids)
    synonyms, _ = stem_synonyms(groups)
    return _by_number(prefix, {n: askable(each, synonyms) for n, each in texts.items()})


def _by_number(prefix: str, values: dict[int, object]) -> Files:
    for file, numbers in groupby(values, lambda number: number // _NUMBERS_PER_FILE):
        yield data_script(f"{prefix}{file % _FILES_PER_BUNDLE}.js", {n: values[n] for n in numbers})


FEATURE = Feature(lambda base, site: [("search/", partial(search_page, base, site))], search_bundles)
