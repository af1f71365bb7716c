"""The counting rule: studies, teams, standings, tallies and fingerprints."""
