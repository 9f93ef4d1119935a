"""Each way to install the module works outside the checkout. None of them needs the network."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import gymnasium, mixwell
env = mixwell.watch(gymnasium.make("FrozenLake-v1"))
env.reset()
env.step(0)
env.save("run.json")
print(mixwell.__file__)
"""


def pip(action: str, *words: str) -> None:
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", action, *offline, *words], check=True)


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_it_installs(way: str, tmp_path: Path) -> None:
    repository, target = tmp_path / "repository", tmp_path / "installed"
    shutil.copytree(Path(__file__).parents[1], repository / "assets" / "python")
    if way == "wheel":
        pip("wheel", str(repository / "assets" / "python"))
        source = str(next(tmp_path.glob("mixwell-*.whl")))
    else:
        git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for words in ["init", "add .", "commit --no-gpg-sign -m Test"]:
            subprocess.run([*git, *words.split()], check=True)
        source = f"git+{repository.as_uri()}#subdirectory=assets/python"
    pip("install", "--target", str(target), source)
    shutil.rmtree(repository)

    assert [path.name for path in target.rglob("*.py")] == ["mixwell.py"]
    used = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=target, text=True)
    assert Path(used.strip()) == target / "mixwell.py" and (target / "run.json").exists()
