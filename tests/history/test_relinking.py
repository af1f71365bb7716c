"""A name that comes to mean an item is followed again, however it is spelt."""

import pytest

from claimgraph.base import load
from claimgraph.linking.relinking import Relinker
from support.bases import page, write_files


@pytest.mark.parametrize(
    ("title", "typed"),
    [
        ("Naps: a trial", "naps:  A TRIAL"),
        ("Straße", "STRASSE"),
        ("Caf\u00e9", "Cafe\u0301"),
        ("Naps", "[@Naps]"),
        ("Naps [sic]", "Naps [sic].md"),
        ("Naps vs. rest", "/Naps vs. rest"),
        ("Naps and/or rest", "naps and/or rest"),
        ("Naps/", "Naps/.md"),
    ],
)
def test_a_reference_follows_its_source_in_and_out_of_the_base(tmp_path, title, typed):
    without = load(write_files(tmp_path, {"notes/n.md": page(evidence=[typed])}))
    with_it = load(write_files(tmp_path, {"sources/s.md": page(title=title)}))
    relinker = Relinker(without.linked, without.inventory)

    network, errors = relinker.link(with_it.linked.catalogue, with_it.inventory)
    assert ([edge.target for edge in network.edges], errors) == (["sources/s"], ())
    network, errors = relinker.link(without.linked.catalogue, without.inventory)
    assert (network.edges, [error.code for error in errors]) == ((), ["unknown-target"])
