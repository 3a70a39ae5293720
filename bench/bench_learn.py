"""Job-shop rules learnt on generated shops, on the public sets"""

from harness import DATA, report
from shops import FOLDER, checked_gap, learnt_rule


def main() -> None:
    if not DATA:
        return
    taillard, lawrence = FOLDER / "taillard", FOLDER / "lawrence"
    rule = learnt_rule()
    for name, path, targets in (
        ("Taillard", taillard, (10.5, 8.2, 6.0)),
        ("Lawrence", lawrence, [None] * 3),
    ):
        report(f"{name}: mean gap in %, by the default", checked_gap(path, "--theta", 1))
        report(f"{name}: one run", checked_gap(path, "--model", rule), at_most=targets[0])
        portfolio = checked_gap(path, "--model", learnt_rule("--portfolio", 8))
        report(f"{name}: a portfolio of 8", portfolio, at_most=targets[1])
        many = checked_gap(path, "--model", rule, "--tries", 512)
        report(f"{name}: 512 tries", many, at_most=targets[2])
    gaps = [checked_gap(taillard, "--model", learnt_rule("--seed", seed)) for seed in range(2, 6)]
    report("Taillard: one run, the worst of four more seeds", max(gaps), at_most=10.5)
