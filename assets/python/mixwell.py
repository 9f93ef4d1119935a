"""Record a Gymnasium agent, and see in Mixwell whether its exploration or its update holds it back.

    env = mixwell.watch(gym.make("FrozenLake-v1"), gamma=0.95)
    env.track(Q)
    ...          # your loop, unchanged
    env.show()   # in a notebook; or env.save("run.json"), and open that file on Mixwell's page

This module only takes notes. Mixwell does the mathematics.
"""

from __future__ import annotations

import base64
import contextlib
import html
import json
import math
import operator
import os
import sys
import urllib.request
import uuid
import warnings
import zlib
from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

__all__ = ["SITE", "Watched", "World", "make", "watch"]

# The address of the page that show() uses.
SITE = "http://127.0.0.1:8080/"

# The most that Mixwell opens.
_MAX_STEPS = 10_000_000
_MAX_RUNS = 100
_MAX_TABLE_VALUES = 20_000_000
_MAX_BYTES = 30_000_000  # of 32 MB, which leaves room for the defaults that Mixwell fills in
_MAX_STATES, _MAX_ACTIONS, _MAX_ROWS = 2000, 64, 500_000
_MAX_GAMMA = 0.9999
_MAX_TIME_LIMIT = 10_000

# The step counts at which a tracked table is read: 0, and then ten a decade.
_SCHEDULE = sorted({0, *(round(10 ** (tenth / 10)) for tenth in range(71))})

_Json = dict[str, Any]
_Table = NDArray[np.float64]
_Outcome = tuple[int, int, float | None, int | None]  # state, action, reward, and the next state unless terminated
_Step = tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]


def watch(env: gym.Env[Any, Any], gamma: float = 0.95, P: Any = None) -> Watched:
    """Wrap an environment so that its steps are recorded. It behaves as before.

    gamma is your agent's discount. P[state][action] lists (probability, next state, reward, terminated), and is
    env.unwrapped.P unless you give it.
    """
    return Watched(env, gamma, P)


def make(source: str | os.PathLike[str] | Mapping[str, Any]) -> Watched:
    """Make a watched environment of a Mixwell world.

    source is what `mixwell export SCENARIO` prints: its path, its address, or the JSON once parsed.
    """
    name = "this dict" if isinstance(source, Mapping) else source
    try:
        world = World(source if isinstance(source, Mapping) else json.loads(_fetch(source)))
        gamma, limit = world.scenario["gamma"], world.scenario.get("timeLimit")
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise ValueError(f"{name} is cut off, or is not JSON: {error}") from None
    except (AttributeError, LookupError, TypeError):
        raise ValueError(f"{name} is not what `mixwell export SCENARIO` prints") from None
    return Watched(gym.wrappers.TimeLimit(world, limit) if limit else world, gamma)


def _fetch(source: str | os.PathLike[str]) -> bytes:
    if isinstance(source, str) and source.startswith(("http://", "https://")):
        with urllib.request.urlopen(source, timeout=60) as response:
            return bytes(response.read())
    return Path(source).read_bytes()


def _warn(message: str) -> None:
    warnings.warn(f"mixwell: {message}", stacklevel=2)


class World(gym.Env[int, int]):
    """A Mixwell world. Its last state stands for the end of an episode.

    info["action_mask"] marks the actions that a state has. Any other leaves the agent where it is, and pays nothing.
    """

    def __init__(self, exported: Mapping[str, Any]) -> None:
        if exported["format"] != 1:
            raise ValueError(f"this world is in format {exported['format']}, which needs a newer mixwell.py")
        self.scenario: _Json = exported["scenario"]
        self.state_names: list[str] = exported["states"]
        self.action_names: list[str] = exported["actions"]
        self.initial_state_distrib = np.array(exported["start"], dtype=float)
        self.P = {
            state: {action: [tuple(row) for row in rows] for action, rows in enumerate(actions) if rows}
            for state, actions in enumerate(exported["P"])
        }
        self.observation_space = gym.spaces.Discrete(len(self.state_names))
        self.action_space = gym.spaces.Discrete(len(self.action_names))
        self._masks = np.array([[bool(rows) for rows in actions] for actions in exported["P"]], dtype=np.int8)
        self._starts = [(float(p), state) for state, p in enumerate(self.initial_state_distrib) if p]
        self._state: int | None = None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self._state = state = self._draw(self._starts)[1]
        return state, self._info(state)

    def step(self, action: int) -> _Step:
        state = self._state
        if state is None:
            raise gym.error.ResetNeeded("call env.reset() before env.step()")
        if not 0 <= action < len(self.action_names):
            raise ValueError(f"there is no action {action}; use 0 to {len(self.action_names) - 1}")
        _, after, reward, terminated = self._draw(self.P[state].get(int(action), [(1, state, 0, False)]))
        self._state = after
        return after, float(reward), terminated, False, self._info(after)

    def _draw(self, rows: Sequence[tuple[Any, ...]]) -> tuple[Any, ...]:
        """One of the rows, each of which starts with its probability."""
        left = self.np_random.random()
        for row in rows:
            left -= row[0]
            if left < 0:
                break
        return row

    def _info(self, state: int) -> dict[str, Any]:
        return {"action_mask": self._masks[state].copy()}


@dataclass
class _Run:
    # Each step is twice the place of its outcome in the list of them, plus 1 if the episode was cut after it.
    steps: array[int] = field(default_factory=lambda: array("I"))
    tables: dict[int, _Table] = field(default_factory=dict)  # by the number of steps before the reading

    def thinned(self, schedule: Iterable[int]) -> _Run:
        """The run with only the readings on a schedule, and the one at its end."""
        kept = {*schedule, len(self.steps)}
        return _Run(self.steps, {at: table for at, table in self.tables.items() if at in kept})

    def shortened(self) -> _Run:
        """The run as far as its last reading but one."""
        length = max(at for at in self.tables or _SCHEDULE if at < len(self.steps))
        return _Run(self.steps[:length], {at: table for at, table in self.tables.items() if at <= length})


class Watched(gym.Wrapper[Any, Any, Any, Any], gym.utils.RecordConstructorArgs):
    """An environment that records its steps. watch() and make() give one."""

    def __init__(self, env: gym.Env[Any, Any], gamma: float = 0.95, P: Any = None) -> None:
        if not isinstance(env, gym.Env):
            raise TypeError(f"watch needs one Gymnasium environment, as from gymnasium.make, and not {type(env)}")
        gym.utils.RecordConstructorArgs.__init__(self, gamma=gamma, P=P, _disable_deepcopy=True)
        gym.Wrapper.__init__(self, env)
        self._states = _numbers(env.observation_space, "observation")
        self._actions = _numbers(env.action_space, "action")
        if not (0 <= gamma <= _MAX_GAMMA or gamma == 1):
            raise ValueError(f"gamma is {gamma}; use 0 to {_MAX_GAMMA}, or 1")
        self.gamma = float(gamma)
        self.P = P
        if P is None:
            self.P = getattr(env.unwrapped, "P", None)
        self._world = env.unwrapped if P is None and isinstance(env.unwrapped, World) else None
        self.state_names: Sequence[str | int] = self._world.state_names if self._world else self._states
        self.action_names: Sequence[str | int] = self._world.action_names if self._world else self._actions

        rows = len(_transitions(self.P))
        if not self._world and (len(self.P) > _MAX_STATES or len(self._actions) > _MAX_ACTIONS or rows > _MAX_ROWS):
            raise ValueError(
                f"the table has {len(self.P):,} states, {len(self._actions)} actions and {rows:,} outcomes; "
                f"Mixwell takes up to {_MAX_STATES:,}, {_MAX_ACTIONS} and {_MAX_ROWS:,}"
            )
        self._max_outcomes = rows + 1000
        self._table_size = len(self._states) * len(self._actions)
        self._max_runs = min(_MAX_RUNS, _MAX_TABLE_VALUES // (2 * self._table_size))

        self._runs = [_Run()]
        self._steps = self._runs[-1].steps
        self._outcomes: list[_Outcome] = []
        self._codes: dict[tuple[Any, ...], int] = {}  # by outcome: what a step with it adds to the run
        self._resets: dict[int, int] = defaultdict(int)
        self._state: Any = None  # None outside an episode
        self._truncated = False
        self._schedule = _SCHEDULE
        self._due = 0  # the number of the run's steps at which to pause next
        self._stopped = False
        self._warned: set[str] = set()
        self._tracked: Any = None
        self._last_reading: _Table | None = None
        self._objects: deque[Any] = deque(maxlen=3)  # the tables behind the latest readings
        self._unread = False  # the table can't be read, and never could be while it held anything
        self._replaced: tuple[int, _Table] | None = None  # when track() last replaced a table, and what that one held

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        result = self.env.reset(seed=seed, options=options)
        if not self._stopped:
            if self._state is not None:
                self._cut(self._steps or (self._runs[-2].steps if len(self._runs) > 1 else self._steps))
            try:
                self._state = int(result[0])
                self._resets[self._state] += 1
            except (TypeError, ValueError):
                self._stop(f"reset gave {result!r}, and not a state's number with a dict")
        return result

    def step(self, action: Any) -> _Step:
        if len(self._steps) == self._due:
            self._pause()
        result = self.env.step(action)
        after, reward, terminated, truncated, _ = result
        if terminated:
            after = None
        try:
            self._steps.append(self._codes[self._state, action, reward, after])
        except (KeyError, TypeError):
            if not self._record_unfamiliar(action, reward, after):
                return result
        self._state, self._truncated = after, truncated
        return result

    def track(self, Q: Any) -> None:
        """Have your agent's action values read as it learns.

        Q is an array or a list by state and action, a dict by state or by (state, action), or a function that returns
        one of those. A missing entry is 0. If your loop makes new tables, use a function: env.track(lambda: Q).
        """
        reading = _read_table(Q, self._states, self._actions)
        if isinstance(Q, np.ndarray) and np.issubdtype(Q.dtype, np.integer):
            _warn("Q holds integers, so each update is cut to a whole number; make it with dtype=float")
        if self._tracked is not None and (not self._replaced or self._replaced[0] != len(self._steps)):
            self._replaced = len(self._steps), self._read()
        self._tracked, self._last_reading = Q, reading

    def new_run(self) -> None:
        """Start another run, for a fresh agent. Call it before you clear the table, which it reads one last time."""
        if self._stopped or not self._steps:
            return
        run = self._so_far()
        if self._replaced and self._replaced[0] == len(run.steps):
            run.tables[len(run.steps)] = self._replaced[1]
        elif len(run.tables) >= 3:
            run.tables[len(run.steps)] = self._before_clearing(list(run.tables.values()))
        self._runs[-1:] = run, _Run()
        self._steps, self._due, self._replaced = self._runs[-1].steps, 0, None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the world, the steps and the tables to a file that Mixwell opens. Training may go on afterwards."""
        text, target = self._document(self._recorded()), Path(path).resolve()
        draft = target.with_name(f".mixwell-{uuid.uuid4().hex}")
        try:
            draft.write_text(text, encoding="ascii")
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def show(self, site: str | None = None) -> None:
        """Show the recording on Mixwell's page, in a notebook. site is the page's address. No server gets the steps."""
        site = (site or SITE).partition("#")[0]
        if not site.startswith(("http://", "https://")):
            raise ValueError(f"site is {site!r}; give the whole address of Mixwell's page, such as {SITE!r}")
        by_hand = f'call env.save("run.json"), and open that file on Mixwell\'s page, {site}'
        ipython = sys.modules.get("IPython")
        if ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
            print(f"env.show() needs a notebook. Here, {by_hand}")
            return
        advice = (
            f"Waiting for Mixwell at {site}. If it does not appear, start `mixwell serve` and run this cell again, or "
            f"give another address with env.show(site=...), or {by_hand}"
        )
        runs = self._recorded()
        view = "verdict" if all(run.tables for run in runs) else "visits"
        figure = _FIGURE.format(
            id=f"mixwell-{uuid.uuid4().hex}",
            advice=html.escape(advice),
            address=html.escape(f"{site}#show=grid,regret&controls=view,timeline&view={view}"),
            scenario=self._document(runs).replace("<", "\\u003c"),
        )
        ipython.display.display({"text/html": figure, "text/plain": f"To see the recording, {by_hand}"}, raw=True)

    def _record_unfamiliar(self, action: Any, reward: Any, after: Any) -> bool:
        """Record a step that the look-up missed, unless it must be left out. Report whether it was recorded."""
        if self._stopped:
            return False
        if self._state is None:
            self._warn_once("steps outside an episode are left out; call env.reset() first, and after `terminated`")
            return False
        try:
            state, action, reward = int(self._state), int(action), float(reward)
            outcome = state, action, reward if math.isfinite(reward) else None, None if after is None else int(after)
        except (TypeError, ValueError, OverflowError):
            self._stop(f"the action {action!r}, the reward {reward!r} and the state {after!r} are not all numbers")
            return False
        if self._world and action not in self.P.get(state, ()):
            self._warn_once('steps with an action that the state lacks are left out; see info["action_mask"]')
            return False
        if outcome not in self._codes:
            if len(self._outcomes) >= self._max_outcomes:
                self._stop("the steps have far more outcomes than the table; watch inside any wrapper of rewards")
                return False
            self._codes[outcome] = 2 * len(self._outcomes)
            self._outcomes.append(outcome)
        self._steps.append(self._codes[outcome])
        return True

    def _pause(self) -> None:
        """Between two steps, stop at a limit or read the table. The agent has learned from every step so far."""
        length = len(self._steps)
        room = _MAX_STEPS - sum(len(run.steps) for run in self._runs)
        if len(self._runs) > self._max_runs:
            self._stop(f"Mixwell takes up to {self._max_runs} runs")
        elif room == 0:
            self._stop(f"Mixwell takes up to {_MAX_STEPS:,} steps")
        else:
            self._thin()
            if self._tracked is not None and length in self._schedule:
                self._runs[-1].tables[length] = self._read()
            self._due = min([length + room, *(at for at in self._schedule if at > length)])

    def _thin(self) -> None:
        """Drop every other reading until the rest fit, with room for the next and for one at the end of this run."""
        room = _MAX_TABLE_VALUES // self._table_size - 2
        while sum(len(run.tables) for run in self._runs) > room and len(self._schedule) > 1:
            self._schedule = self._schedule[::2]
            self._runs = [run.thinned(self._schedule) for run in self._runs]

    def _read(self) -> _Table:
        assert self._last_reading is not None
        try:
            table = self._tracked() if callable(self._tracked) else self._tracked
            self._last_reading, self._unread = _read_table(table, self._states, self._actions), False
            self._objects.append(table)
        except Exception as error:  # the tracked function may raise anything
            self._unread = not self._last_reading.any()
            sequel = "there is no verdict" if self._unread else "its last good reading stands in"
            self._warn_once(f"the tracked table can't be read, so {sequel}", f": {error}")
        return self._last_reading

    def _before_clearing(self, readings: list[_Table]) -> _Table:
        """The last of a run's readings, unless the program replaced or cleared its table before it called new_run()."""
        if len(self._objects) == 3 and self._objects[0] is self._objects[1] is not self._objects[2]:
            with contextlib.suppress(ValueError):
                return _read_table(self._objects[1], self._states, self._actions)
        if np.array_equal(readings[-1], readings[0]) and not np.array_equal(readings[-2], readings[0]):
            self._warn_once("the table was cleared before new_run(), so an earlier reading stands in; call it first")
            return readings[-2]
        return readings[-1]

    def _cut(self, steps: array[int]) -> None:
        """Mark the last step as one after which the episode was cut, unless it terminated."""
        if steps and self._outcomes[steps[-1] // 2][3] is not None:
            steps[-1] |= 1

    def _so_far(self) -> _Run:
        """A copy of the present run, as if it ended now."""
        run = _Run(self._steps[:], dict(self._runs[-1].tables))
        if not self._stopped:
            if self._truncated:
                self._cut(run.steps)
            if self._tracked is not None:
                run.tables[len(run.steps)] = self._read()
        return run

    def _stop(self, reason: str) -> None:
        self._runs[-1] = self._so_far()
        self._steps, self._due, self._stopped = self._runs[-1].steps, -1, True
        self._codes.clear()
        _warn(f"{reason}. Recording stops here and keeps the steps so far. Training goes on.")

    def _warn_once(self, message: str, detail: str = "") -> None:
        if message not in self._warned:
            self._warned.add(message)
            _warn(message + detail)

    def _recorded(self) -> list[_Run]:
        runs = [run for run in (*self._runs[:-1], self._so_far()) if run.steps]
        if not runs:
            raise ValueError("no step has been recorded; train on the environment that watch() or make() returned")
        return [_Run(run.steps, {}) for run in runs] if self._unread else runs

    def _document(self, runs: list[_Run]) -> str:
        """The scenario's text, with fewer readings, and then fewer steps, if it would be too large to open."""
        text = self._encode(runs)
        if len(text) <= _MAX_BYTES:
            return text
        while len(self._encode([run.thinned([0]) for run in runs])) > _MAX_BYTES:
            runs = runs[: len(runs) * 4 // 5] or [runs[0].shortened()]
            if not runs[0].steps:
                raise ValueError("the world alone is too large for a file that Mixwell opens")
        schedule = self._schedule
        while len(text := self._encode([run.thinned(schedule) for run in runs])) > _MAX_BYTES:
            schedule = schedule[::2]
        kept = sum(len(run.steps) for run in runs)
        _warn(f"so that Mixwell can open it, the recording is cut down to {kept:,} steps, or has fewer table readings")
        return text

    def _encode(self, runs: list[_Run]) -> str:
        def name(number: int | None, names: Sequence[str | int]) -> str | int | None:
            return names[number] if self._world and number is not None and 0 <= number < len(names) else number

        states, actions = self.state_names, self.action_names
        outcomes = [(name(s, states), name(a, actions), r, name(after, states)) for s, a, r, after in self._outcomes]
        recording: _Json = {"format": 1, "outcomes": outcomes, "runs": []}
        # A world's last state is only the end of an episode, and its name may be another state's too.
        listed = len(states) - 1 if self._world else len(states)
        for run in runs:
            steps = np.asarray(run.steps, dtype="<u2" if len(outcomes) <= 1 << 15 else "<u4")
            entry: _Json = {"length": len(steps), "steps": _pack(steps)}
            if run.tables:
                bits = np.array([table[:listed] for table in run.tables.values()], dtype="<f8").view("<u8")
                bits[1:] = bits[1:] ^ bits[:-1]  # what has not changed becomes zeros, which take no room
                entry |= {"readAt": list(run.tables), "tables": _pack(bits)}
                recording |= {"states": list(states[:listed]), "actions": list(actions)}
            recording["runs"].append(entry)
        planner = {"kind": "pessimistic", "penalty": 0} if self.gamma < 1 else {"kind": "indirect"}
        scenario = {
            "version": 1,
            **self._setting(),
            "learners": [planner, {"kind": "q-learning", "rate": "constant"}],
            "explore": {"kind": "recorded", "recording": recording},
        }
        return json.dumps(scenario, separators=(",", ":"), allow_nan=False) + "\n"

    def _setting(self) -> _Json:
        """The scenario's title, world, discount and time limit."""
        base = self.env.unwrapped
        if self._world:
            setting = {key: value for key, value in self._world.scenario.items() if key != "timeLimit"}
        else:
            weights: Any = getattr(base, "initial_state_distrib", None)
            start = zip(self._states, weights, strict=True) if np.shape(weights) == (len(self._states),) else None
            world = {
                "transitions": _transitions(self.P),
                "start": {state: float(weight) for state, weight in start or self._resets.items() if weight},
                **_columns(base, len(self._states)),
            }
            setting = {"title": base.spec.id if base.spec else type(base).__name__, "world": world}
        return {**setting, "gamma": self.gamma, **_time_limit(self.env)}


def _numbers(space: gym.Space[Any], what: str) -> range:
    if not isinstance(space, gym.spaces.Discrete):
        raise ValueError(f"Mixwell needs numbered states and actions, but the {what} space is {space}, not Discrete")
    return range(int(space.start), int(space.start) + int(space.n))


def _items(container: Any) -> Iterable[tuple[Any, Any]]:
    """A dict's items, or a list's by their places. It never adds a key to a defaultdict."""
    return container.items() if isinstance(container, Mapping) else enumerate(container)


def _transitions(P: Any) -> list[list[Any]]:
    """The rows of a scenario's table."""
    form = "P[state][action] must list (probability, next state, reward, terminated)"
    if P is None:
        raise ValueError(f"Mixwell needs the environment's table, and env.unwrapped has no P; give watch one: {form}")
    rows, place = [], "P"
    try:
        for state, actions in _items(P):
            place = f"P[{state!r}]"
            for action, outcomes in _items(actions):
                place = f"P[{state!r}][{action!r}]"
                for probability, after, reward, terminated in outcomes:
                    row: list[Any] = [*map(operator.index, (state, action, after)), float(probability), float(reward)]
                    if not all(map(math.isfinite, row)):
                        raise ValueError("a number is not finite")
                    rows.append([*row, True] if terminated else row)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{form}, but {place} does not: {error}") from None
    if not rows:
        raise ValueError(f"{form}, but P is empty")
    return rows


def _columns(base: gym.Env[Any, Any], states: int) -> _Json:
    """The width of the environment's map, if its states are that map's cells."""
    shape = getattr(base, "shape", None)
    columns = getattr(base, "ncol", shape[1] if isinstance(shape, tuple | list) and len(shape) == 2 else None)
    return {"columns": int(columns)} if isinstance(columns, int | np.integer) and 0 < int(columns) <= states else {}


def _time_limit(env: gym.Env[Any, Any]) -> _Json:
    """The shortest of the time limits around an environment."""
    limits = []
    while isinstance(env, gym.Wrapper):
        if isinstance(env, gym.wrappers.TimeLimit):
            limits.append(int(env._max_episode_steps))
        env = env.env
    return {"timeLimit": min(limits)} if 1 <= min(limits, default=0) <= _MAX_TIME_LIMIT else {}


def _read_table(tracked: Any, states: range, actions: range) -> _Table:
    """A copy of the values that track() was given, by state and action."""
    Q = tracked() if callable(tracked) else tracked
    table = np.zeros((len(states), len(actions)))

    def place(key: Any, numbers: range, what: str) -> int:
        if not isinstance(key, int | np.integer) or int(key) not in numbers:
            raise ValueError(f"it has the key {key!r}, and the {what} are {numbers[0]} to {numbers[-1]}")
        return int(key) - numbers.start

    def values(given: Any, shape: tuple[int, ...], what: str) -> _Table:
        found = np.array(given, dtype=float)
        if found.shape != shape:
            raise ValueError(f"{what} has the shape {found.shape}, not {shape}")
        return found

    try:
        if isinstance(Q, list | tuple) and len(Q) == len(states):
            Q = dict(zip(states, Q, strict=True))
        if not isinstance(Q, Mapping):
            return values(Q, table.shape, "it")
        for key, entry in Q.items():
            if isinstance(key, tuple) and len(key) == 2 and not isinstance(entry, Mapping) and np.ndim(entry) == 0:
                table[place(key[0], states, "states"), place(key[1], actions, "actions")] = float(entry)
            elif isinstance(entry, Mapping):
                for action, value in entry.items():
                    table[place(key, states, "states"), place(action, actions, "actions")] = float(value)
            else:
                table[place(key, states, "states")] = values(entry, table.shape[1:], f"Q[{key!r}]")
    except (TypeError, ValueError) as error:
        raise ValueError(f"Q must hold values for {len(states)} states and {len(actions)} actions: {error}") from None
    return table


def _pack(numbers: NDArray[Any]) -> str:
    return base64.b64encode(zlib.compress(numbers.tobytes())).decode()


# The page asks its parent for the scenario, and then tells it the height that it wants. No script of the site's runs
# outside the frame, where it could reach the notebook.
_FIGURE = """<div id="{id}">
<p>{advice}</p>
<iframe name="mixwell-hosted" title="Mixwell: your recording" src="{address}"
  style="display: block; width: 100%; height: 1px; border: 0"></iframe>
<script type="application/json">{scenario}</script>
<script>
addEventListener("message", ({{ source, origin, data }}) => {{
  for (const figure of document.querySelectorAll("#{id}")) {{
    const frame = figure.querySelector("iframe");
    if (source !== frame.contentWindow) continue;
    if (data?.mixwell === "ready") {{
      const bytes = new TextEncoder().encode(figure.querySelector("script").textContent).buffer;
      source.postMessage({{ mixwell: "scenario", bytes }}, origin === "null" ? "*" : origin);
      figure.querySelector("p").hidden = true;
      frame.style.height = "480px";
    }}
    if (data?.mixwell === "height") frame.style.height = Math.max(120, Math.min(20000, data.height)) + "px";
  }}
}});
</script>
</div>"""
