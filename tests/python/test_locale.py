"""A program that uses the library may have set any locale."""

import locale
import subprocess

import certune
import pytest
from support import SAMPLES, write


def answers(folder):
    routes = (SAMPLES / "savings/points.vrp").read_text().lower()
    items = (SAMPLES / "knapsack/table.csv").read_text().upper()
    runs = (SAMPLES / "costs/runs.arff").read_text()
    results = [
        certune.tune("savings", write(folder / "a.vrp", routes), over={"mu": "0:1:0.5"}),
        certune.tune("knapsack", write(folder / "a.csv", items), curve=folder / "curve.csv"),
        certune.solve("tardiness", SAMPLES / "tardiness/table.csv", theta=0.25),
        certune.race(table=write(folder / "runs.arff", runs), cutoff=9.5),
        certune.fit(SAMPLES / "table/numbers.csv", target="Y", model=folder / "model.json"),
    ]
    files = [(folder / name).read_text() for name in ("curve.csv", "model.json")]
    return files, [({**result.json, "timings": 0}, str(result)) for result in results]


# Turkish has a decimal comma, and an I that is not i; Pashto's decimal mark takes two bytes.
@pytest.mark.parametrize("name", ["tr_TR", "ps_AF"])
def test_answers_do_not_depend_on_the_locale(tmp_path, monkeypatch, name):
    subprocess.run(["localedef", "-i", name, "-f", "UTF-8", tmp_path / f"{name}.UTF-8"], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    usual, before = answers(tmp_path), locale.setlocale(locale.LC_ALL)
    locale.setlocale(locale.LC_ALL, f"{name}.UTF-8")
    try:
        assert locale.localeconv()["decimal_point"] != "."
        assert answers(tmp_path) == usual
    finally:
        locale.setlocale(locale.LC_ALL, before)
