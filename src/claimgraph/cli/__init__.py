"""Argument parsing and printing. Commands import what they need when they run, to keep --help quick."""
