"""What has become of the items of earlier commits."""

import copy
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from claimgraph.base import Base
from claimgraph.changes.history.footing import Named, StudyPart
from claimgraph.changes.history.steps import Step
from claimgraph.format.items import Item
from claimgraph.linking.addresses import assign_addresses


class Fate(NamedTuple):
    """An item's id today if it is still listed, and else the last one that it had."""

    id: str
    is_listed: bool


class Trail:
    """Leads from the ids of one commit to today's. A new one is for the latest commit."""

    def __init__(self, base: Base) -> None:
        self._base = base
        self._fates: dict[str, Fate] = {}
        self._with_key = {key: study.id for study in base.studies.values() for key in study.keys}
        # An item that was away for a time, as a draft perhaps, is known again by its title.
        self._arrivals = {_likeness(item): id_ for id_, item in base.items.items()}

    def before(self, step: Step) -> "Trail":
        """The trail for the commit before this one, given the step between the two."""
        arrivals = ((named, self.fate(named)) for named in step.added)
        self._arrivals |= {_likeness(named): fate.id for named, fate in arrivals if fate.is_listed}
        if not (step.renamed or step.removed):
            return self
        earlier = copy.copy(self)
        fates = {old: self.fate(Named(new, "")) for old, new in step.renamed.items()}
        earlier._fates = self._fates | fates | {named.id: self._returned(named) for named in step.removed}
        return earlier

    def fate(self, named: Named) -> Fate:
        """What became of an item."""
        if known := self._fates.get(named.id):
            return known
        if named.id in self._base.items:
            return Fate(named.id, True)
        # It has gone since the latest commit, or has been renamed.
        moved = self._base.redirects.get(assign_addresses([named.id])[named.id], "")
        self._fates[named.id] = Fate(moved, True) if moved in self._base.items else self._returned(named)
        return self._fates[named.id]

    def study(self, part: StudyPart) -> str:
        """Today's id for a study, or "" if none of its reports is listed."""
        listed = (fate.id for fate in map(self.fate, part.reports) if fate.is_listed)
        known = (self._with_key[key] for key in part.keys if key in self._with_key)
        source = next(listed, "") or next(known, "")
        return source and self._base.ledger.study_of[source].id

    def _returned(self, named: Named) -> Fate:
        id_ = self._arrivals.get(_likeness(named))
        return Fate(id_ or named.id, bool(id_))


def trails(base: Base, steps: Iterable[Step]) -> Iterator[tuple[Step, Trail, Trail]]:
    """Each step, from the newest back, with the trails for the ids before it and after it."""
    later = Trail(base)
    for step in steps:
        earlier = later.before(step)
        yield step, earlier, later
        later = earlier


def _likeness(named: Named | Item) -> tuple[str, str]:
    """Two papers can have one title, so a source needs its id too."""
    folder = named.id.partition("/")[0]
    return named.id if folder == "sources" else folder, named.title
