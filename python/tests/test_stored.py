"""Results that earlier releases pickled. `stored/write.py` made the files."""

import json
import pickle
from pathlib import Path

import pytest
from stored.write import ALIKE, ALIKE_GOAL, NEAR_FIRST, SAMPLE, value_of
from tileslide import Board, info, solve, verify

FOLDER = Path(__file__).parent / "stored"
RELEASES = ["5de3ce0", "a846400"]


def opened(release):
    return pickle.loads((FOLDER / f"{release}.pickle").read_bytes())


@pytest.mark.parametrize("release", RELEASES)
def test_stored_results_give_the_values_that_their_release_gave(release):
    expected = json.loads((FOLDER / f"{release}.json").read_text())
    for results in (opened(release), pickle.loads(pickle.dumps(opened(release)))):
        assert results.keys() == expected.keys()
        for kind, result in results.items():
            assert {name: value_of(result, name) for name in expected[kind]} == expected[kind], kind
            assert repr(result)


@pytest.mark.parametrize("release", RELEASES)
def test_stored_results_keep_their_goals_and_have_every_attribute(release):
    results = opened(release)
    assert results["solved"] == solve(SAMPLE) and results["solved"].stages == []
    assert results["named goal"] == solve(NEAR_FIRST, goal="first")
    assert results["named goal"]._repr_svg_() == solve(NEAR_FIRST, goal="first")._repr_svg_()
    assert results["verdict"].shortest == 2 and not results["verdict"].reaches_goal
    assert results["info"].heuristics.items() <= info(SAMPLE).heuristics.items()


def test_stored_partial_goals_and_look_alikes_equal_new_ones():
    results = opened("a846400")
    assert results["stage as goal"] == solve(SAMPLE, goal="top-row")
    assert results["look-alikes"] == solve(Board(ALIKE, goal=ALIKE_GOAL))
    assert results["verdict, partial goal"] == verify(SAMPLE, "ul", goal="top-row")
