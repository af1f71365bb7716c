"""Work in steps gives each piece's own result, in order."""

import pytest

from claimgraph.runtime.steps import finished, in_step


def work(name, steps, log):
    for step in range(steps):
        log.append((name, step))
        yield
    return name


def test_all_take_one_step_before_any_takes_the_next():
    log = []
    assert list(in_step([work("a", 2, log), work("b", 0, log), work("c", 3, log)])) == ["a", "b", "c"]
    assert log == [("a", 0), ("c", 0), ("a", 1), ("c", 1), ("c", 2)]


def test_only_some_are_unfinished_at_a_time():
    log = []
    results = in_step(work(n, n % 3, log) for n in range(1000))
    assert next(results) == 0 and len(log) < 100
    assert list(results) == list(range(1, 1000))


def test_an_error_reaches_the_caller():
    with pytest.raises(AttributeError):
        finished(work("a", 1, None))
