"""The certificate: coverage, width and cost"""

from harness import CERTUNE, certune, generated, least_seconds, program, report


def main() -> None:
    rows = program("coverage")
    for source in dict.fromkeys(row["source"] for row in rows):
        worst = max(row["any"] for row in rows if row["source"] == source)
        report(f"{source}: most failures of any statement, N = 1 to 300", worst, at_most=0.05)
    report(
        "most failures of the worst-case bound", max(r["worst_case"] for r in rows), at_most=0.05
    )
    report(
        "most failures of a bound that ignores the choice",
        max(r["wrong"] for r in rows),
        at_least=0.1,
    )

    for count, target in ((1000, 0.015), (10_000, 0.002)):
        graphs = generated("mwis", count, 200, kind="random")
        flags = ["--score", "share", "--max-size", 200, "--threads", 1]
        answers = [certune("tune", "mwis", graphs, *flags) for _ in range(5)]
        certificate = answers[0]["certificate"]
        report(f"{count:,} graphs: regret bound", certificate["best"]["regret"], at_most=target)
        tighter = certificate["worst_case_regret"] / certificate["best"]["regret"]
        report(f"{count:,} graphs: worst case / regret bound", tighter, at_least=30)
        statistics, curves = (
            min(a["timings"][key] for a in answers) for key in ("statistics", "curves")
        )
        report(
            f"{count:,} graphs: statistics / reading and sweeping", statistics / curves, at_most=1
        )

    small = generated("mwis", 50_000, 200, kind="random")
    large = [generated("mwis", 1, 1_000_000, kind="random")] * 8 + [
        generated("mwis", 3, 100_000)
    ] * 8
    for name, paths, budget in (
        ("small", [small], 0.2),
        ("small", [small], 1),
        ("large", large, 1.5),
    ):
        (seconds,) = least_seconds([CERTUNE, "tune", "mwis", *paths, "--budget", budget], repeats=1)
        report(
            f"{name} graphs, budget {budget} s: seconds",
            seconds,
            at_most=max(1.1 * budget, budget + 0.05),
        )
