"""The readings of a tracked table."""

from collections import defaultdict
from typing import Any

import numpy as np
import pytest

from support import LEFT, Saved, lake, wander

ONE_ENTRY = np.zeros((16, 4))
ONE_ENTRY[2, 1] = 0.5


def test_a_reading_is_of_the_table_after_that_many_updates() -> None:
    env, Q = lake(), np.zeros((16, 4))
    env.track(Q)
    wander(env, 110, Q)
    tables = Saved(env).tables()
    assert list(tables) == [0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 63, 79, 100, 110]
    wander(env, 16, Q)
    later = Saved(env).tables()
    assert list(later)[-2:] == [100, 126]
    assert all(table[0, 0] == at for at, table in (tables | later).items())


@pytest.mark.parametrize(
    "Q",
    [
        ONE_ENTRY,
        ONE_ENTRY.astype(np.float32),
        np.asfortranarray(ONE_ENTRY),
        ONE_ENTRY.tolist(),
        [dict(enumerate(row)) for row in ONE_ENTRY],
        {2: [0, 0.5, 0, 0]},
        {np.int64(2): {1: 0.5}},
        {(2, np.int64(1)): 0.5},
        lambda: {(2, 1): 0.5},
    ],
)
def test_each_form_of_table(Q: Any) -> None:
    env = lake()
    env.track(Q)
    env.step(LEFT)
    assert Saved(env).tables()[1].tolist() == ONE_ENTRY.tolist()


def test_reading_adds_no_key() -> None:
    env, Q = lake(), defaultdict(lambda: defaultdict(float))
    Q[3][1] = 1
    env.track(Q)
    wander(env, 10)
    assert Saved(env).tables()[10].sum() == 1 and Q == {3: {1: 1}}


@pytest.mark.parametrize(
    ("Q", "cause"),
    [
        (np.zeros((4, 16)), r"16 states and 4 actions: it has the shape \(4, 16\)"),
        (np.zeros(16), r"shape \(16,\)"),
        ([[0] * 3] * 16, r"Q\[0\] has the shape \(3,\)"),
        ({0: 1.0}, r"Q\[0\] has the shape \(\)"),
        ({16: [0] * 4}, "the key 16, and the states are 0 to 15"),
        ({(0, -1): 1}, "the key -1, and the actions are 0 to 3"),
        ({"0": [0] * 4}, "the key '0'"),
        (None, r"shape \(\)"),
    ],
)
def test_a_wrong_table_is_refused_and_changes_nothing(Q: Any, cause: str) -> None:
    env = lake()
    env.track(ONE_ENTRY)
    env.step(LEFT)
    before = Saved(env).scenario
    with pytest.raises(ValueError, match=cause):
        env.track(Q)
    assert Saved(env).scenario == before


def test_a_table_that_turns_bad_warns_once() -> None:
    env, Q = lake(), {(2, 1): 0.5}
    env.track(Q)
    env.step(LEFT)
    Q["best"] = [1] * 4
    with pytest.warns(match="the key 'best'") as warned:
        wander(env, 30)
    assert len(warned) == 1 and Saved(env).tables()[31].tolist() == ONE_ENTRY.tolist()


def test_values_that_are_not_finite_are_kept_and_are_no_error() -> None:
    env, Q = lake(), np.zeros((16, 4))
    env.track(Q)
    wander(env, 30)
    Q[0] = np.nan, np.inf, -np.inf, -0.0
    saved = Saved(env)
    assert saved.tables()[30].tobytes() == Q.tobytes()
    assert np.sum(saved.report()["visits"]) == 30


@pytest.mark.parametrize("track_first", [True, False])
def test_each_run_ends_with_its_own_table(track_first: bool) -> None:
    env = lake()
    for length in (7, 9):
        Q = np.zeros((16, 4))
        if track_first:
            env.track(Q)
        env.new_run()
        env.track(Q)
        wander(env, length, Q)
    saved = Saved(env)
    assert [[table[0, 0] for table in saved.tables(run).values()] for run in (0, 1)] == [
        [0, 1, 2, 3, 4, 5, 6, 7],
        [0, 1, 2, 3, 4, 5, 6, 8, 9],
    ]


def test_a_table_that_is_tracked_after_training_is_read_at_the_end() -> None:
    env = lake()
    wander(env, 30)
    assert set(Saved(env).recording) == {"format", "outcomes", "runs"}
    env.track(np.ones((16, 4)))
    env.track(ONE_ENTRY)
    saved = Saved(env)
    assert {at: table.sum() for at, table in saved.tables().items()} == {30: 0.5}
    assert saved.report()["own"]["steps"] == [30]


def test_a_table_that_is_replaced_before_new_run_is_read_as_it_ended() -> None:
    env, tables = lake(), [np.zeros((16, 4))]
    env.track(lambda: tables[-1])
    wander(env, 110, tables[-1])
    tables.append(np.ones((16, 4)))
    env.new_run()
    assert Saved(env).tables()[110][0, 0] == 110


def test_a_table_that_is_cleared_before_new_run_keeps_its_reading_before() -> None:
    env, Q = lake(), np.zeros((16, 4))
    env.track(Q)
    wander(env, 110, Q)
    Q[:] = 0
    with pytest.warns(match="cleared before new_run"):
        env.new_run()
    assert Saved(env).tables()[110][0, 0] == 100


def test_a_table_that_could_never_be_read_gets_no_verdict() -> None:
    env = lake()
    Q: dict[Any, Any] = {}
    env.track(Q)
    Q[0, 3] = np.zeros(4)
    with pytest.warns(match=r"no verdict.*the key \(0, 3\)"):
        wander(env, 10)
    assert "tables" not in Saved(env).scenario["explore"]["recording"]["runs"][0]


def test_a_table_of_integers_is_warned_of() -> None:
    with pytest.warns(match="integers"):
        lake().track(np.zeros((16, 4), dtype=int))
