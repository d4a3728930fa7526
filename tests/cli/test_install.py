"""The package as users get it. It borrows the dependencies installed here, so nothing is downloaded."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True, **options).stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files that git would keep."""
    copy = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "grader_audit", copy / "grader_audit")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    for words in ("init -q", "add .", "-c user.name=t -c user.email=t@example.invalid commit -qm all"):
        run("git", *words.split(), cwd=copy)
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_audits_the_demo_in_an_empty_folder(source, project, tmp_path_factory, origin):
    home = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", home)
    python = home / "bin/python"
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    target = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", home, source)
        (target,) = home.glob("*.whl")
    flags = "--no-deps --no-index --no-build-isolation --ignore-installed --no-compile"
    run(python, "-m", "pip", "install", *flags.split(), target)
    assert run(python, "-c", "import grader_audit; print(grader_audit.__file__)").startswith(str(home))
    assert "bundled demo" in run(home / "bin/grader-audit", "audit", "--rounds", 1)
    result = project.json("audit-out/audit.json")
    assert result["authored"]["false_pass"]["cases"] >= 180
    assert "<svg" in Path("audit-out/report.html").read_text(encoding="utf-8")
