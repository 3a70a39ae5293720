"""Each command's JSON on the sample files, timings aside. `make golden` renews the files."""

import json
import os
import random
import re
import shlex
import shutil

import pytest
from support import ROOT, SAMPLES, result, text, write

GOLDEN = ROOT / "tests/golden"
GENERATED = ["mwis", "knapsack", "setcover", "tardiness", "savings"]
INSTANCES = {
    "metis": "mwis",
    "dimacs": "mwis",
    "edges": "mwis",
    "mtx": "mwis-adaptive",
    "knapsack": "knapsack",
    "setcover": "setcover",
    "savings": "savings",
    "tardiness/table.csv": "tardiness",
}
PROGRAM = "--command 'sh cost.sh {x} {instance}' --measure output --record :memory:"
SEARCH = "race made/knapsack --measure output --record :memory: --threads 2 --runs"
# A bowl with noise for each instance and seed, a region that crashes, and a shift.
BOWL = """
x=$1 y=$2 size=$(wc -c < "$4")
[ $x -gt 900 ] && exit 1
echo $(( (900 + (x - 600) * (x - 600) / 50 + y * y / 400) * (size % 7 + 2) + $5 % 300 - $6 ))
"""
SPACE = 'x "" i (0, 1000)\ny "" i,log (1, 1000)\nidle "" c (a, b, c)\n'
IN_BOWL = "--parameters space.txt --command 'sh bowl.sh {{switches}} {{instance}} {{seed}} {}'"
# The bowl as a run time, which the runner reports itself, so that no clock is read.
TIMED_RUNNER = """#!/bin/sh
time=$(sh bowl.sh $6 $7 $8 "$4" $3 0) || exit 1
time=$(( time * time / 9000 * ($3 % 3 + 2) ))
[ $time -gt $5 ] && time=$5
echo $time $time
"""
TIMED = (
    'targetRunner = "timed.sh"\nparameterFile = "space.txt"\ntrainInstancesDir = "made/knapsack"\n'
)
SCENARIOS = {
    "capped": "boundMax = 60000\ncapping = TRUE\nboundPar = 2\nmaxExperiments = 200\n",
    "effort": "boundMax = 900000\nmaxTime = 4000000\n",
}
# Costs that a search must rescale: with zeros, with a penalty for no solution, and all alike.
RESHAPED = """
cost=$(sh bowl.sh $2 $3 $4 "$5" $6 0) || exit 1
case $1 in
zeros) echo $(( cost / 2500 ));;
penalty) [ $3 -gt 300 ] && echo 1e12 || echo $cost;;
flat) echo 7;;
esac
"""
IN_SHAPE = "--parameters space.txt --command 'sh reshaped.sh {} {{switches}} {{instance}} {{seed}}'"
CASES = {
    **{
        f"{command}-{path.split('/')[0]}": f"{command} {family} {path}"
        for path, family in INSTANCES.items()
        for command in ("tune", "solve")
    },
    **{f"tune-generated-{family}": f"tune {family} made/{family}" for family in GENERATED},
    "tune-options": "tune mwis made/mwis --score share --range 0:3 --max-size 30 --test metis",
    "tune-repeats": "tune mwis made/mwis made/mwis --score gain --cap 0.2 --seed 7",
    "tune-over": "tune savings made/savings --over mu=0:1:0.5 --confidence 0.9",
    "tune-optima": "tune knapsack knapsack --optima columns/optima.csv",
    "solve-theta": "solve tardiness tardiness/orlib.txt --jobs 3 --theta 1",
    "merge": "merge curves-1.certune",
    "learn": "learn jobshop jobshop --runs 64 --only length,idle --holdout 0",
    "export": "export rule/small.json --language python",
    "plan": "plan mwis --size 200",
    "plan-pilot": "plan knapsack made/knapsack",
    "generate": "generate mwis more --count 2",
    "race-long": "race --table costs/long.csv",
    "race-wide": "race --table costs/wide.csv --cutoff 10",
    "race-arff": "race --table costs/runs.arff --cutoff 10",
    "race-program": f"race made/knapsack --over x=5,1,2,3,4,6,7 {PROGRAM} --runs 90 --test metis",
    "race-range": f"race made/mwis --over x=5,1,3 {PROGRAM} --cost-range 0:100 --maximise",
    "search-positive": f"{SEARCH} 160 {IN_BOWL.format(0)}",
    "search-signed": f"{SEARCH} 100 {IN_BOWL.format(9000)} --holdout 0 --seed 3",
    "search-tested": f"{SEARCH} 100 {IN_BOWL.format(0)} --maximise --test made/mwis",
    "search-pcs": f"{SEARCH} 60 --parameters settings/space.pcs --command 'sh letters.sh {{switches}} {{instance}}'",
    **{
        f"search-{shape}": f"{SEARCH} 100 {IN_SHAPE.format(shape)}"
        for shape in ("zeros", "penalty", "flat")
    },
    "search-long": f"{SEARCH} 1300 {IN_BOWL.format(0)}",
    "search-exact": "race metis/plain.graph --measure output --record :memory: --runs 60 "
    + IN_BOWL.format(0).replace("{seed}", "1"),
    **{
        f"{method}-{name}": f"race --scenario {name}.txt --record :memory: {flags}"
        for name in SCENARIOS
        for method, flags in (("search", ""), ("race", "--count 14"))
    },
    "race-halving": "race --table drawn.csv --cutoff 60 --runs 900",
    "race-gains": "race --table drawn.csv --runs 500 --holdout 0",
    "select-scenario": "select scenario",
    "select-tables": "select --table scenario --features features/numbers.csv --holdout 0",
    "fit-libsvm": "fit libsvm/longer.txt --test libsvm/two-classes.txt",
    "fit-numbers": "fit libsvm/numbers.txt --loss huber --lambda 0.1",
    "fit-table": "fit table/classes.csv --target y",
    "fit-sgd": "fit libsvm/longer.txt --solver sgd --classes=0,1 --check-stability",
    "predict": "predict longer.json libsvm/two-classes.txt",
}


def drawn_costs():
    """The default is the worst, so it is dropped, and comes back for the finalists."""
    draw = random.Random(1).random
    rows = [[f"i{i}", *(round(30 - 2 * c + 40 * draw()) for c in range(12))] for i in range(300)]
    return "".join(",".join(map(str, row)) + "\n" for row in [["instance", *"abcdefghijkl"], *rows])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("golden") / "samples")
    shutil.copy(ROOT / "tests/stored/curves-1.certune", folder)
    (folder / "cost.sh").write_text('echo $(( $1 * 3 + $(wc -c < "$2") * $1 % 17 ))\n')
    (folder / "bowl.sh").write_text(BOWL)
    (folder / "space.txt").write_text(SPACE)
    (folder / "letters.sh").write_text('echo "$*" | wc -c\n')
    (folder / "reshaped.sh").write_text(RESHAPED)
    write(folder / "timed.sh", TIMED_RUNNER).chmod(0o755)
    for name, limits in SCENARIOS.items():
        write(folder / f"{name}.txt", TIMED + limits)
    write(folder / "drawn.csv", drawn_costs())
    for family in GENERATED:
        text("generate", family, f"made/{family}", "--count", 24, "--size", 30, cwd=folder)
    text("fit", "libsvm/longer.txt", "--model", "longer.json", cwd=folder)
    return folder


def rounded(node, share):
    """BLAS and the C library differ in the last digits between processors."""
    if isinstance(node, dict):
        return {key: rounded(value, share) for key, value in node.items()}
    if isinstance(node, list):
        return [rounded(value, share) for value in node]
    return pytest.approx(node, rel=share, abs=share / 100) if isinstance(node, float) else node


def compare(name, answer):
    path = GOLDEN / f"{name}.json"
    if os.environ.get("CERTUNE_RENEW"):
        members = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answer.items()]
        path.write_text("{\n" + ",\n".join(members) + "\n}\n")
    # A fit's Hessian is in single precision.
    assert answer == rounded(
        json.loads(path.read_text()), 1e-5 if re.match("fit|predict", name) else 1e-9
    )


@pytest.mark.parametrize("name", CASES)
def test_the_output_is_as_recorded(folder, name):
    answer = json.dumps(result(*shlex.split(CASES[name]), cwd=folder))
    compare(name, json.loads(answer.replace(f"{folder}/", "")))


def test_the_page_plots_what_is_recorded(folder):
    name = "tune-options"
    answer = result(*shlex.split(CASES[name]), "--report", f"{name}.html", cwd=folder)
    page = (folder / f"{name}.html").read_text()
    plotted = json.loads(re.search(r'application/json">(.*?)</script>', page, re.DOTALL)[1])
    compare(
        f"page-{name}", {key: plotted[key] for key in plotted if key not in [*answer, "timings"]}
    )
