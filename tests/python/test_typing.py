"""The keywords against the table of options, and the results' types against the golden outputs."""

import inspect
import json
import os
import subprocess
import sys
import types
import typing

import certune
import pytest
import write_signatures
from certune import results
from support import ROOT, SAMPLES, text, write

GOLDEN = [
    json.loads(path.read_text())
    for path in sorted(ROOT.glob("tests/golden/*.json"))
    if not path.name.startswith(("damaged", "page"))
]
KINDS = {
    "tune": certune.TuneResult,
    "learn": certune.LearnResult,
    "solve": certune.SolveResult,
    "plan": certune.PlanResult,
    "race": certune.RaceResult,
    "select": certune.SelectResult,
    "fit": certune.FitResult,
}


def test_the_keywords_are_up_to_date():
    written = write_signatures.TARGET.read_text(encoding="utf-8")
    assert written == write_signatures.source(), "run `make signatures`"


def test_a_signature_lists_the_commands_options():
    assert {"max_size", "complement", "test"} < inspect.signature(certune.tune).parameters.keys()
    assert {"lambda_", "weights"} < inspect.signature(certune.fit).parameters.keys()
    assert "theta" not in inspect.signature(certune.race).parameters
    assert text("--version") == f"certune {certune.__version__}\n"


def misfits(kind, value, path):
    """The keys that have no declared attribute, or a value of another type."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return min((misfits(option, value, path) for option in inner), key=len)
    if origin is list and isinstance(value, list):
        return {found for item in value for found in misfits(inner[0], item, path)}
    if isinstance(value, dict) and not origin and issubclass(kind, results.Record):
        hints = {name.rstrip("_"): hint for name, hint in typing.get_type_hints(kind).items()}
        plain = [key for key in value if not isinstance(getattr(kind, key, None), property)]
        return {f"{path}.{key} is not declared" for key in plain if key not in hints} | {
            found
            for key in hints.keys() & plain
            for found in misfits(hints[key], value[key], f"{path}.{key}")
        }
    if origin is typing.Literal:
        fits = value in inner
    else:
        fits = kind is typing.Any or isinstance(
            value, int | float if kind is float else origin or kind
        )
    return set() if fits else {f"{path} is {value!r:.40}, not {kind}"}


def test_every_key_is_a_typed_attribute(graphs):
    space = {"x": (0.0, 1.0), "kind": ["a", "b"]}
    live = [
        certune.tune("mwis", graphs, portfolio=2),
        certune.race(
            lambda c: c["x"] + (c["kind"] == "a"),
            space=space,
            default={"x": 1, "kind": "a"},
            runs=30,
        ),
        certune.plan_fit(SAMPLES / "libsvm/longer.txt"),
        certune.fit(SAMPLES / "table/classes.csv", target="y"),
    ]
    answers = [(KINDS[one["command"]], one) for one in GOLDEN if one["command"] in KINDS]
    answers += [(type(one), one.json) for one in live]
    assert {kind for kind, _ in answers} > set(KINDS.values())
    assert {found for kind, one in answers for found in misfits(kind, one, kind.__name__)} == set()
    assert misfits(results.Bounds, {"low": "0", "new": 1}, "") == {
        ".low is '0', not <class 'float'>",
        ".new is not declared",
    }


def test_attributes_follow_the_json(graphs):
    tuned = certune.tune("mwis", graphs)
    assert tuned.range.from_ == tuned["range"]["from"] == 0
    assert tuned.estimate.own_best.mean == tuned.json["estimate"]["own_best"]["mean"]
    assert (tuned.test, tuned.warnings, tuned.timings.total > 0) == (None, [], True)
    assert results.Record.from_json({"later": [{"from": 1}]}).later[0].from_ == 1
    with pytest.raises(AttributeError, match="TuneResult has no attribute 'verdikt'"):
        _ = tuned.verdikt


def test_mypy_catches_typos(tmp_path):
    lines = [
        "import certune",
        "tuned = certune.tune('mwis', 'd', max_size=9, range=(0, 2), budget='1s', score='gain')",
        "theta: float = tuned.recommended.theta",
        "certune.solve('jobshop', 'd', model=certune.learn('jobshop', 'd', only=['idle']))",
        "certune.tune('mwis', 'd', max_sise=9)  # wrong",
        "certune.fit('rows.csv', loss='logistics')  # wrong",
        "certune.race(table='costs.csv', runs='many')  # wrong",
        "tuned.verdict.gain_at_most  # wrong",
    ]
    script = write(tmp_path / "script.py", "\n".join(lines))
    flags = [
        "--config-file=",
        "--follow-imports=silent",
        "--no-site-packages",
        "--cache-dir=/dev/null",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "mypy", *flags, script],
        env={**os.environ, "MYPYPATH": str(ROOT / "python")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    blamed = {int(line.split(":")[1]) for line in done.stdout.splitlines() if ": error:" in line}
    assert blamed == {k for k, line in enumerate(lines, 1) if "wrong" in line}, done.stdout
