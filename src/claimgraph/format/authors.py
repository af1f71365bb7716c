"""Who wrote a source: people with the parts of their names, organisations, and whether the list is cut short."""

from typing import Annotated

from msgspec import Struct, structs

from claimgraph.format.fields import Field
from claimgraph.format.shapes import TEXT


class Author(Struct, frozen=True, gc=False, array_like=True):
    """A person, or else an organisation, whose name has no parts."""

    family: Annotated[str, Field("The family name, without particle.", TEXT, search="details")] = ""
    given: Annotated[str, Field("The given names or initials.", TEXT, search="details")] = ""
    particle: Annotated[str, Field("Like `van der`.", TEXT, search="details")] = ""
    suffix: Annotated[str, Field("Like `Jr.`", TEXT)] = ""
    organisation: Annotated[str, Field("An organisation's whole name.", TEXT, search="details")] = ""
    written: str = ""  # the whole name, as its file has it

    @property
    def surname(self) -> str:
        """What a citation calls them: "van Berg", or an organisation's whole name."""
        return self.organisation or (
            _with_particle(self.particle, self.family) if self.particle else self.family
        )

    @property
    def full_name(self) -> str:
        """Like "Anna van Berg Jr.", however it was written."""
        return f"{self.given} {self.surname} {self.suffix}".strip()

    @property
    def inverted(self) -> str:
        """Like "van Berg, Anna, Jr."."""
        return ", ".join(filter(None, (self.surname, self.given, self.suffix)))

    @property
    def parts(self) -> dict[str, str]:
        """The parts that the name has. Two spellings of one name have the same."""
        return {key: text for key, text in structs.asdict(self).items() if text and key != "written"}


class Byline(Struct, frozen=True, gc=False, array_like=True):
    """A source's authors, in order."""

    names: Annotated[tuple[Author, ...], Field("The authors who are named.")] = ()
    et_al: Annotated[bool, Field("Whether there are more.")] = False

    def __bool__(self) -> bool:
        return bool(self.names) or self.et_al

    @property
    def short(self) -> str:
        """Like "Okoro", "Okoro and Lind" or "Okoro et al.", or "" if nobody is named."""
        if self.names and (self.et_al or len(self.names) > 2):
            return f"{self.names[0].surname} et al."
        return " and ".join(name.surname for name in self.names)


def person(family: str, given: str = "", particle: str = "", suffix: str = "", written: str = "") -> Author:
    """A person. As in BibTeX, the particle is the lower-case words that the surname starts with."""
    words = _with_particle(particle, family).split()
    if not words:  # Someone with one name may have it in either field.
        words, given = given.split(), ""
    start = next((index for index, word in enumerate(words) if not word.islower()), max(len(words) - 1, 0))
    parts = " ".join(words[start:]), given, " ".join(words[:start]), suffix
    return Author(*parts, written=written or Author(*parts).inverted)


def organisation(name: str, written: str = "") -> Author:
    """An author whose name is never taken apart."""
    return Author(organisation=name, written=written or name)


def _with_particle(particle: str, family: str) -> str:
    return particle + family if particle.endswith(("'", "’", "-")) else f"{particle} {family}".strip()
