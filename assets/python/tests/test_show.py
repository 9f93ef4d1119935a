"""show(), as far as it can be seen without a browser. web/tests/notebook.spec.mjs has the rest."""

import json
import re
import sys
from types import SimpleNamespace

import pytest

import mixwell
from support import Saved, export, lake, wander


def test_outside_a_notebook_it_says_what_to_do(capsys: pytest.CaptureFixture[str]) -> None:
    lake().show()
    assert 'needs a notebook. Here, call env.save("run.json")' in capsys.readouterr().out


def test_an_address_must_be_whole() -> None:
    with pytest.raises(ValueError, match="whole address"):
        lake().show(site="localhost:8080")


def test_in_a_notebook_it_holds_the_recording_as_text(monkeypatch: pytest.MonkeyPatch) -> None:
    shown = []
    display = SimpleNamespace(display=lambda bundle, raw: shown.append(bundle["text/html"]))
    shell = SimpleNamespace(kernel=None)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell, display=display))
    env = mixwell.make(export({"title": "</script><b>{id}", "world": {"map": ["SG"]}}))
    wander(env, 5)
    env.show(site="http://127.0.0.1:9/course/#example=bandit")
    assert 'src="http://127.0.0.1:9/course/#show=grid,regret&amp;controls=view,timeline&amp;view=visits"' in shown[0]
    assert json.loads(re.search('json">(.*?)</script>', shown[0], re.DOTALL)[1]) == Saved(env).scenario
