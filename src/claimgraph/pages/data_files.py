"""Data for the browser that is cheap enough to be its own key."""

from collections.abc import Callable

from claimgraph.pages.parts import Bundle, data_script


def data_bundle(path: str, value: Callable[[], object]) -> Bundle:
    return Bundle(path, value, lambda: [data_script(path, value())])
