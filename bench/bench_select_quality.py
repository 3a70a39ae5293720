"""Selecting: the gap closed, and proofs from shuffled features"""

import os
import random
import shutil
import statistics
from pathlib import Path

from aslib import split_arff
from harness import CACHE, DATA, certune, report

SCORED = ["ASP-POTASSCO", "MAXSAT12-PMS", "QBF-2011", "SAT11-INDU", "SAT11-RAND"]
SCORED += ["SAT12-HAND", "SAT12-INDU"]
SHUFFLES = int(os.environ.get("SHUFFLES", 5))


def unpacked(library: Path, name: str) -> Path:
    if (library / name).is_dir():
        return library / name
    shutil.unpack_archive(library / f"{name}.tar.xz", CACHE / "aslib", filter="data")
    return CACHE / "aslib" / name


def shuffled(folder: Path, seed: int) -> Path:
    """The scenario, with each instance given another's features."""
    copy = CACHE / "aslib-shuffled"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    for path in folder.iterdir():
        shutil.copyfile(path, copy / path.name)
    header, rows = split_arff(copy / "feature_values.arff")
    others = random.Random(seed).sample(rows, len(rows))
    lines = [",".join(row[:2] + other[2:]) for row, other in zip(rows, others, strict=True)]
    (copy / "feature_values.arff").write_text("\n".join([header, *lines, ""]))
    return copy


def main() -> None:
    if DATA is None:
        return
    folders = {name: unpacked(DATA / "runs/aslib", name) for name in [*SCORED, "MIP-2016"]}
    closed = {}
    for name, folder in folders.items():
        answer = certune("select", folder)
        closed[name] = 100 * answer["gap_closed"]
        report(f"{name} ({answer['verdict']['status']}): gap closed, %", closed[name])
    report(
        "Mean of the first seven, %", statistics.mean(closed[name] for name in SCORED), at_least=74
    )
    statuses = [
        certune("select", shuffled(folder, seed), "--seed", seed)["verdict"]["status"]
        for folder in folders.values()
        for seed in range(SHUFFLES)
    ]
    share = 100 * statuses.count("proved") / len(statuses)
    report(f"Proved with shuffled features, % of {len(statuses)} runs", share, at_most=5)
