"""Every example in the README and the docs is run. A page's blocks share a folder and a namespace."""

import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from support import BUILD, ROOT

# Blocks marked "shell" build or install certune; the test and install targets are those very steps.
BLOCK = re.compile(r"^ *```(sh|python)\n(.*?)^ *```", re.M | re.S)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(page.read_text())
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    for folder in ("examples", "include"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    matplotlib.use("Agg")
    namespace = {}
    for language, code in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(code, namespace)
        else:
            done = subprocess.run(["sh", "-ec", code], capture_output=True, text=True, check=False)
            assert done.returncode == 0, done.stderr


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
