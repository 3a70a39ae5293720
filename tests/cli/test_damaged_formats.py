"""What each reader makes of its samples after seeded slips: the answer, or the message.

`make golden` renews the record, whose diff then shows how a reader has changed.
"""

import json
import os
import random
import re

import pytest
from support import ROOT, SAMPLES, run, write

COMMANDS = {
    **dict.fromkeys(["metis", "dimacs", "edges", "mtx"], "solve mwis --theta 0.9"),
    **{
        family: f"solve {family} --theta 0.9"
        for family in ("knapsack", "setcover", "savings", "jobshop", "binpacking")
    },
    "tardiness": "solve tardiness --theta 0.9 --jobs 3",
    "table": "fit --target y --lambda 0.1 --holdout 0",
    "libsvm": "fit --lambda 0.1 --holdout 0",
}
SLIPS = 24
WORDS = ["", "0", "1", "2", "7", "-1", "1.5", "1,5", "x", "1e400", "99999999999", '"', "3 3"]


def with_slip(text, draw):
    lines = text.splitlines(keepends=True)
    at, kind = draw.randrange(len(lines)), draw.randrange(6)
    if kind < 2:
        lines[at] *= 2 * kind
        return "".join(lines)
    word = draw.choice(list(re.finditer(r"[^\s,;:]+", text)))
    return text[: word.start()] + draw.choice(WORDS) + text[word.end() :]


def outcome(command, path):
    done = run(*command.split(), path.name, "--json", "--threads", 1, cwd=path.parent)
    assert done.returncode in (0, 1, 2), done.stderr
    if done.returncode:
        return done.stderr.splitlines()[0].removeprefix("certune: ")
    answer = json.loads(done.stdout)
    figure = answer["mean"] if "mean" in answer else answer["objective"]
    return "; ".join([f"{figure:.3g}", *answer.get("warnings", []), *answer.get("notes", [])])


@pytest.mark.parametrize("folder", COMMANDS)
def test_each_slip_has_the_recorded_outcome(tmp_path, folder):
    outcomes = {}
    for sample in sorted((SAMPLES / folder).iterdir()):
        draw = random.Random(sample.name)
        for slip in range(SLIPS):
            path = write(tmp_path / sample.name, with_slip(sample.read_text(), draw))
            outcomes[f"{sample.name} {slip}"] = outcome(COMMANDS[folder], path)
    record = ROOT / f"tests/golden/damaged-{folder}.json"
    if os.environ.get("CERTUNE_RENEW"):
        record.write_text(json.dumps(outcomes, indent=0, ensure_ascii=False) + "\n")
    assert outcomes == json.loads(record.read_text())
