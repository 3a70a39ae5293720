"""No output replaces an input, another output or a file of another kind, in any command."""

import itertools
import os
import shutil
from pathlib import Path

import certune
import pytest
from certune import _native
from certune._commands import _load
from certune._job import Job
from support import SAMPLES, refusal, text, write


def commands():
    """Each command's words, and its options by kind, from the library's own tables."""
    at = _native.library.ct_command_at
    for row in itertools.takewhile(bool, map(at, itertools.count())):
        name, on_family = row[0].name.decode(), b"FAMILY" in row[0].operands
        options = list(Job(name, _load("mwis") if on_family else None, {}).options())
        flags = {f"--{option.name.decode()}": option for option in options}
        yield [*name.split(), *["mwis"] * on_family], flags


def of_kind(flags, *kinds):
    return [flag for flag, option in flags.items() if option.kind in kinds]


OUTPUTS = [(words, flag) for words, flags in commands() for flag in of_kind(flags, _native.OUTPUT)]
PAIRINGS = [
    (words, output, other)
    for words, flags in commands()
    for output in of_kind(flags, _native.OUTPUT)
    for other in [None, *of_kind(flags, _native.INPUT, _native.INPUTS, _native.OUTPUT)]
    if other != output
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_option_that_names_a_file_says_whether_it_is_read_or_written():
    for _, flags in commands():
        for flag in of_kind(flags, _native.TEXT, _native.LIST):
            named = flags[flag].argument.decode()
            assert flag == "--family" or not named.startswith(("FILE", "PATH", "DIR")), flag


@pytest.mark.parametrize(("words", "output", "other"), PAIRINGS, ids=str)
def test_an_output_is_no_other_path_of_the_command(words, output, other):
    # An empty file is of every kind, so only its identity can save it.
    kept = write(Path("folder/kept"), "")
    os.symlink("folder/kept", "soft")
    os.link(kept, "hard")
    for spelling in (kept, "soft", "hard", "folder/../folder/./kept"):
        named = [other, kept] if other else [kept]
        message = refusal(*words, output, spelling, *named, status=2)
        assert "would overwrite the input" in message or "would both write" in message
    assert (kept.stat().st_nlink, kept.read_text()) == (2, "")


@pytest.mark.parametrize(("words", "output"), OUTPUTS, ids=str)
@pytest.mark.parametrize("content", ["3 2\n2\n1 3\n2\n", '{"mine": 1}', "<!DOCTYPE html><p>Mine"])
def test_a_file_of_another_kind_is_not_replaced(words, output, content):
    kept = write(Path("inputs/first"), content)
    assert str(kept) in refusal(*words, output, kept, "inputs", status=2)
    assert kept.read_text() == content


def test_two_new_outputs_with_one_name(graphs):
    os.symlink("new", "dangling")
    for spelling in ("new", "./new", "dangling"):
        both = ["--curve", "new", "--report", spelling]
        assert "would both write" in refusal("tune", "mwis", graphs, *both, status=2)


def test_a_command_may_replace_what_it_wrote_itself():
    shutil.copytree(SAMPLES / "metis", "in")
    outputs = ["--curve=in/a.csv", "--instance-curves=b", "--report=in/c.html", "--save=d"]
    for _ in range(2):
        assert "3 instances" in text("tune", "mwis", "in", *outputs[:3])
        text("fit", SAMPLES / "libsvm/longer.txt", "--model", "model")
    for _ in range(2):
        text(
            "tune", "mwis", SAMPLES / "metis", outputs[3], "--curve=/dev/null", "--report=/dev/null"
        )


@pytest.mark.parametrize("keyword", ["instance_curves", "report", "save", "format"])
@pytest.mark.parametrize("value", [True, False])
def test_a_truth_value_is_no_path(graphs, keyword, value):
    with pytest.raises(certune.UsageError, match=keyword):
        certune.tune("mwis", graphs, **{keyword: value})
    assert not os.listdir()
