"""Code leans only on its own level and those below, and never round a circle."""

import graphlib
import re
import subprocess

from support import BUILD, ROOT

LAYERS = [
    "base",
    "curve trace io",
    "data stats",
    "families run store linear trees",
    "tune learn race select fit",
    "commands report",
]
LEVELS = {folder: level for level, layer in enumerate(LAYERS) for folder in layer.split()}
TOP = len(LAYERS) - 1
SOURCES = {path: path.relative_to(ROOT / "src").parts[0] for path in ROOT.glob("src/*/**/*.[ch]")}


def symbols(path, which):
    built = BUILD / "CMakeFiles/certune_objects.dir" / f"{path.relative_to(ROOT)}.o"
    return subprocess.check_output(["nm", "-gj", which, built], text=True).split()


def test_imports_point_down():
    assert len(SOURCES) > 50
    for path, own in SOURCES.items():
        for other in re.findall(r'#include "(\w+)/', path.read_text()):
            assert LEVELS[other] <= LEVELS[own], (path, other)


def test_no_files_or_folders_call_each_other_in_a_circle():
    files = [path for path in SOURCES if path.suffix == ".c"]
    owners = {name: path for path in files for name in symbols(path, "--defined-only")}
    calls = {
        path: {owners[name] for name in symbols(path, "--undefined-only") if name in owners}
        for path in files
    }
    folders = {}
    for path, called in calls.items():
        assert all(LEVELS[SOURCES[other]] <= LEVELS[SOURCES[path]] for other in called), path
        folders.setdefault(SOURCES[path], set()).update(
            {SOURCES[other] for other in called} - {SOURCES[path]}
        )
    for graph in (calls, folders):
        graphlib.TopologicalSorter(graph).prepare()


def test_only_the_top_level_knows_flags_and_results():
    for path, own in SOURCES.items():
        text = path.read_text()
        words = " ".join(re.findall(r'"(?:[^"\\\n]|\\.)*"|/\*.*?\*/', text, re.DOTALL))
        found = re.search(r"--[a-z]{2}", words) or re.search(
            r"CT_OPT_|ct_job(?!shop)|ct_result", text
        )
        assert LEVELS[own] == TOP or not found, (path, found)
