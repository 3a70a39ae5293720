"""Every public file is read, unless it is damaged or no instance. Then the cause is given."""

import re

from support import DATA, needs_data, run

pytestmark = needs_data

TARGETS = {"penguins": "species", "titanic": "survived", "tips": "tip"}
COMMANDS = {
    r"^knapsack": "solve knapsack --theta 1",
    r"^setcover": "solve setcover --theta 1",
    r"^tardiness.*100": "solve tardiness --theta 1 --jobs 100",
    r"^tardiness": "solve tardiness --theta 1 --jobs 40",
    r"jobshop/": "solve jobshop --theta 1",
    r"^binpacking": "solve binpacking --theta 0",
    r"vrp": "solve savings --theta 1",
    r"libsvm": "fit --lambda 0.01",
    **{name: f"fit --lambda 0.01 --target {target}" for name, target in TARGETS.items()},
    r"^runs": "race --runs 100 --table",
    r"": "solve mwis --theta 1",
}
CAUSES = {
    r"^runs.*txt$": "expected the columns instance",
    r"^runs.*(cv|feature\w+)\.arff": "expected the attributes instance_id and algorithm",
    r"README": "expected|not a graph",
    r"\.sol$": "expected a VRPLIB file",
    r"-optim|optima\.csv": "expected a (knapsack|set cover) instance",
    r"wtbest|wtopt": "the file ends",
    r"\.weights$": "expected a label|no weight for|looks like a measurement",
    r"^cnf": "found no mwis instance|two vertices|too many for an edge",
    r"damaged-upstream": "ca-GrQc.txt:1: expected two vertices",
    r"3by4": "not square",
    r"best-known\.csv": "expected a jobshop instance|expected a job shop",
}


def look_up(table, name):
    return next((value for pattern, value in table.items() if re.search(pattern, name)), None)


def test_every_file_is_read_or_refused_with_its_cause():
    files = sorted(path for path in DATA.rglob("*") if path.is_file())
    assert len(files) > 700
    for path in files:
        name = str(path.relative_to(DATA))
        done, cause = run(*look_up(COMMANDS, name).split(), path), look_up(CAUSES, name)
        assert done.returncode == (1 if cause else 0), (name, done.stderr)
        assert not cause or (path.name in done.stderr and re.search(cause, done.stderr))
