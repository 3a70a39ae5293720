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


def symbols(files, which):
    """Pairs of a source and a name, from one call, as starting nm is slow."""
    built = {
        str(BUILD / "CMakeFiles/certune_objects.dir" / f"{path.relative_to(ROOT)}.o"): path
        for path in files
    }
    listed = subprocess.check_output(["nm", "-gAP", which, *built], text=True)
    return [(built[file], name) for file, name in re.findall(r"^(.*): (\S+) ", listed, re.M)]


def test_imports_point_down():
    assert len(SOURCES) > 50
    for path, own in SOURCES.items():
        for other in re.findall(r'#include "(\w+)/', path.read_text()):
            assert LEVELS[other] <= LEVELS[own], (path, other)


def test_no_files_or_folders_call_each_other_in_a_circle():
    files = [path for path in SOURCES if path.suffix == ".c"]
    owners = {name: path for path, name in symbols(files, "--defined-only")}
    calls = {path: set() for path in files}
    for path, name in symbols(files, "--undefined-only"):
        calls[path] |= {owners[name]} if name in owners else set()
    assert sum(map(len, calls.values())) > len(files)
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
