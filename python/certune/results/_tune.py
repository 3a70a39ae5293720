"""The results of `tune`, `merge` and `plan`."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._outcome import Floats
from ._common import Bounds, Estimate, Goal, Interval, Mean, Result, TestGain, Verdict
from ._record import Record


class Choice(Record):
    theta: float
    mean: float
    options: dict[str, float] | None


class BestPiece(Choice):
    from_: float
    to: float | None


class Range(Record):
    """None is infinity."""

    from_: float
    to: float | None


class TuneCertificate(Record, shown="confidence score recommended"):
    confidence: float
    score: str
    range: Interval
    best: Bounds
    recommended: Bounds
    worst_case_regret: float | None


class TuneTest(TestGain):
    best: Mean
    recommended: Choice
    confidence: float | None
    score: str | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Curve:
    """Piece i is `mean[i]` on [`from_[i]`, `to[i]`)."""

    from_: Floats
    to: Floats
    mean: Floats


class TuneResult(Result, shown="family instances verdict default best recommended"):
    _main_table = "curve"
    family: str
    instances: int
    verdict: Verdict
    default: Choice
    best: BestPiece
    recommended: Choice
    portfolio: list[Choice]
    estimate: Estimate
    certificate: TuneCertificate | None
    no_certificate: str | None
    test: TuneTest | None
    score: str
    goal: Goal
    range: Range
    pieces: int
    exact: bool
    grid: list[float]
    settings: int
    limit: str
    budget: float | None
    available: int | None
    with_curves: int | None
    repeats: int
    passed_over: int

    @functools.cached_property
    def curve(self) -> Curve:
        pieces, end = self._outcome.pieces()
        return Curve(pieces[:, 0], np.append(pieces[1:, 0], end), pieces[:, 1])

    def _tables(self) -> dict[str, Any]:
        curve = {"from": self.curve.from_, "to": self.curve.to, "mean": self.curve.mean}
        return {"curve": curve, **super()._tables()}

    def plot(self, axes: Any = None) -> Any:
        """Draw the mean curve with Matplotlib, and return the axes."""
        from matplotlib import pyplot

        axes = axes or pyplot.gca()
        curve, choices = (
            self.curve,
            {name: getattr(self, name) for name in ("default", "best", "recommended")},
        )
        end = (
            curve.to[-1]
            if np.isfinite(curve.to[-1])
            else 3 * max(1, *(c.theta for c in choices.values()))
        )
        shown = curve.from_ < end
        axes.stairs(curve.mean[shown], np.append(curve.from_[shown], end), baseline=None)
        for (name, choice), colour in zip(choices.items(), ("grey", "C1", "C2"), strict=True):
            axes.axvline(
                choice.theta, color=colour, linestyle="--", label=f"{name} θ = {choice.theta:g}"
            )
        axes.set(xlabel="θ", ylabel=f"mean {self.score}")
        axes.legend()
        return axes


class Pilot(Record):
    instances: int
    score: str
    regret: float
    instances_needed: int | None
    instances_for_verdict: int | None


class Shattered(Record):
    instances: list[str]
    targets: list[float]
    thetas: list[float]


class PlanResult(Result, shown="instances epsilon pseudo_dimension_at_most pilot"):
    family: str | None
    instances: int | None
    epsilon: float | None
    regret: float | None
    confidence: float
    breakpoints: float | None
    pseudo_dimension_at_most: int | None
    pseudo_dimension_at_least: int | None
    pilot: Pilot | None
    shattered: Shattered | None
    passed_over: int | None
