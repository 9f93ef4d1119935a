"""Whole programs, from the module to the verdict."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from support import command


@pytest.mark.parametrize(
    ("name", "own", "planner", "limit"),
    [
        ("lake_never_explores", 0.173, 0.173, "exploration"),
        ("lake_wrong_state", 0.17, 0, "update"),
        ("taxi_pairs", 27.7, 0, "update"),
        ("cliff_class", 0, 0, "none"),
    ],
)
def test_a_students_program_gets_its_verdict(name: str, own: float, planner: float, limit: str) -> None:
    runpy.run_path(str(Path(__file__).parent / "students" / f"{name}.py"))
    verdict = json.loads(command("run", "run.json", "--json"))["own"]
    assert verdict["limit"] == limit
    assert [verdict["regret"][0][-1], *verdict["plannerRegret"]] == pytest.approx([own, planner], rel=0.01, abs=1e-6)


AWKWARD = "'''\"\"\" \\ \\' \n# %%\n%ls {} é 🎲 \u2028"


@pytest.mark.parametrize(
    "scenario",
    [
        {"world": {"map": ["S.CS", "...G"], "slip": 0.1}, "timeLimit": 20},
        {
            "title": AWKWARD,
            "world": {"transitions": [[AWKWARD, "a", "x", 1, -1], ["x", "b", AWKWARD, 1, -1], ["x", "c", "x", 1, -2]]},
        },
    ],
    ids=["a map", "no end, missing actions and awkward names"],
)
def test_the_notebook_runs_as_it_is(scenario: dict) -> None:
    notebook = nbformat.reads(command("export", "-", "--notebook", given=scenario), as_version=4)
    nbformat.validate(notebook)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    runner = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
for cell in json.load(sys.stdin):
    InteractiveShell.instance().run_cell(cell).raise_error()
"""
    given = json.dumps([*cells, "env.save('run.json')"])
    subprocess.run([sys.executable, "-W", "error:mixwell", "-c", runner], input=given, text=True, check=True)
    report = json.loads(command("run", "run.json", "--json"))
    assert report["scenario"].get("title") == scenario.get("title")
    assert report["scenario"].get("timeLimit") == scenario.get("timeLimit")
    assert report["own"]["regret"][0][-1] < 0.1 * abs(report["optimal"]["start"])
