"""Learnt rules on the public sets: mean gap, % of the best known value or the lower bound"""

import math
import shutil
import statistics
from pathlib import Path

from harness import CACHE, DATA, certune, generated, report

MODEL = CACHE / "rule.json"
FOLDS = 5


def learn(family: str, *arguments: object) -> None:
    MODEL.unlink(missing_ok=True)
    certune("learn", family, *arguments, "--model", MODEL)


def values(family: str, *arguments: object) -> list[float]:
    return [own["value"] for own in certune("solve", family, *arguments)["instances"]]


def least_bins(path: Path) -> list[int]:
    """The total size over the capacity, rounded up, for each list in a file."""
    words = path.read_text().split()
    if words[1].isdigit():
        return [math.ceil(sum(map(int, words[2:])) / int(words[1]))]
    step = 4 + int(words[3])
    lists = [words[at : at + step] for at in range(1, len(words), step)]
    return [math.ceil(sum(map(int, own[4:])) / int(own[1])) for own in lists]


def packing(data: Path) -> None:
    for name, kind, size, paths, at_most in (
        ("weibull-5k", "weibull", 5000, sorted(data.glob("binpacking/weibull-5k/*")), 0.5),
        ("binpack3", "uniform", 500, [data / "binpacking/orlib/binpack3.txt"], 2.8),
    ):
        learn("binpacking", generated("binpacking", 300, size, kind=kind))
        bound = sum(bins for path in paths for bins in least_bins(path))
        for rule, flags, target in (
            ("default", ["--theta", 0], None),
            ("learnt", ["--model", MODEL], at_most),
        ):
            used = sum(values("binpacking", *paths, *flags))
            report(f"{name}: {rule}", 100 * (used / bound - 1), at_most=target)


def against_optima(name: str, family: str, theta: float, at_most: float, *flags: object) -> None:
    for rule, choice, target in (
        ("default", ["--theta", theta], None),
        ("learnt", ["--model", MODEL], at_most),
    ):
        solved = certune("solve", family, *flags, *choice)
        gap = solved["mean"] / solved["optima"]["mean"] - 1

        report(f"{name}: {rule}", 100 * gap, at_most=target)


def covering(data: Path) -> None:
    learn("setcover", generated("setcover", 300, 2000, kind="orlib", elements=200, density=0.02))
    optima = ["--optima", data / "setcover/orlib-optima/data.csv"]
    against_optima("Set cover 4, 5, A", "setcover", 1, 1.0, data / "setcover/orlib", *optima)


def tardiness(data: Path) -> None:
    folder = data / "tardiness/orlib"
    for jobs, best, at_most in ((40, "wtopt40.txt", 1.0), (100, "wtbest100b.txt", 1.4)):
        learn("tardiness", generated("tardiness", 1000, jobs, kind="orlib"))
        flags = [folder / f"wt{jobs}.txt", "--jobs", jobs, "--optima", folder / best]
        against_optima(f"Tardiness, {jobs} jobs", "tardiness", 2, at_most, *flags)


def auctions(data: Path) -> None:
    shutil.unpack_archive(data / "mwis/wdp-auctions.tar.xz", CACHE / "auctions", filter="data")
    paths = sorted((CACHE / "auctions").rglob("*.grf"))
    usual, learnt = [], []
    for fold in range(FOLDS):
        tested = paths[fold::FOLDS]
        learn("mwis-adaptive", *(path for path in paths if path not in tested), "--complement")
        usual += values("mwis-adaptive", *tested, "--complement", "--theta", 1)
        learnt += values("mwis-adaptive", *tested, "--complement", "--model", MODEL)
    gain = statistics.mean(learnt) / statistics.mean(usual) - 1
    report(f"Auctions: gain on the default in {FOLDS} folds, %", 100 * gain, at_least=8)


def main() -> None:
    if DATA is not None:
        for part in packing, covering, tardiness, auctions:
            part(DATA)
