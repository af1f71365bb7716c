"""What this repository's own base promises its readers."""

import pytest

from support.bases import REPOSITORY, run


def test_it_is_clean_with_every_check_on(real_base):
    assert real_base.settings.checks == {}
    assert run(REPOSITORY, "check", "--strict").exit_code == 0


@pytest.mark.parametrize(
    "name",
    [
        *("MindGames", "Decrypto", "ThoughtTracing", "MetaMind", "RLVER", "MatrAIx", "GaslightingBench-R"),
        *("GenMinds", "Word Mover's Distance", "Foresee and Reflect", "Critique fine-tuning", "RLVR"),
    ],
)
def test_a_named_system_leads_to_the_note_that_explains_it(real_base, name):
    assert name.casefold() in real_base.find(name, "note").body.text.casefold()
