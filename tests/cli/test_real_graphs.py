"""Real graphs, against answers that were computed independently in 256-bit arithmetic."""

import csv
import gzip
import math
from collections import defaultdict
from pathlib import Path

import pytest
from support import DATA, SHARED, needs_data, result

pytestmark = needs_data
SETS = ["metis-amazon-samples", "metis-mesh-samples", "wvcp-matrix-decomposition"]
SETS += ["kidney-exchange", "wdp-auctions", "uai-promedus"]


def table(path, delimiter="\t"):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter=delimiter))


@pytest.mark.parametrize("name", SETS)
def test_expected_curves(tmp_path, name):
    (row,) = [row for row in table(SHARED / "expected/mwis-sets.tsv") if row["set"] == name]
    (path,) = (DATA / "mwis").glob(f"{name}*")
    flags = ["--curve", tmp_path / "mean.csv", "--instance-curves", tmp_path / "each.csv"]
    answer = result("tune", "mwis", path, *flags, *["--complement"] * (row["complement"] == "yes"))
    assert answer["instances"] == int(row["instances"])
    assert answer["pieces"] == int(row["pieces"])
    for key in ("from", "to", "mean"):
        assert answer["best"][key] == pytest.approx(float(row[f"best_{key}"]), rel=1e-11)
    assert answer["default"]["mean"] == pytest.approx(float(row["mean_at_1"]), rel=1e-14)
    at_zero = float(table(tmp_path / "mean.csv", ",")[0]["mean"])
    assert at_zero == pytest.approx(float(row["mean_at_0"]), rel=1e-14)

    expected, found = defaultdict(list), defaultdict(list)
    for piece in table(SHARED / "expected/mwis-curves.tsv"):
        if piece["set"] == name:
            expected[piece["file"]].append((float(piece["from"]), float(piece["value"])))
    for piece in table(tmp_path / "each.csv", ","):
        found[Path(piece["instance"]).name].append((float(piece["from"]), float(piece["value"])))
    assert found == expected or name == "uai-promedus"  # which has no rows there


def test_own_best_thetas_on_the_auctions():
    answer = result("solve", "mwis", "--complement", DATA / "mwis/wdp-auctions.tar.xz")
    assert round(answer["mean"] / answer["default"]["mean"], 2) == 1.08


def test_printed_thetas_hold_in_plain_doubles_on_near_equal_weights():
    answer = result("solve", "mwis", "--complement", DATA / "mwis/kidney-exchange")
    for instance in answer["instances"]:
        weights, compatible = {}, defaultdict(set)
        for line in gzip.decompress(Path(instance["name"]).read_bytes()).decode().splitlines():
            if line[:1] in ("n", "e"):
                first, second = map(int, line.split()[1:])
                if line[0] == "n":
                    weights[first] = second
                else:
                    compatible[first].add(second)
                    compatible[second].add(first)
        scores = {
            v: instance["theta"] * math.log(len(weights) - len(compatible[v])) - math.log(weight)
            for v, weight in sorted(weights.items())
        }
        clique = set()
        for v in sorted(scores, key=scores.get):
            if clique <= compatible[v]:
                clique.add(v)
        assert sum(weights[v] for v in clique) == instance["value"], instance["name"]
