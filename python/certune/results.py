"""Results as typed objects. Names are the JSON's, `from_` and `lambda_` aside; `.json` has it all."""

import dataclasses
import functools
import html
import json
import os
import typing
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from . import _frames
from ._job import Floats, Job, Outcome, as_csv

_hints = functools.cache(typing.get_type_hints)
R = TypeVar("R", bound="Result")


def _convert(kind: Any, value: Any) -> Any:
    if isinstance(value, list) and typing.get_origin(kind) is list:
        (inner,) = typing.get_args(kind)
        return (
            [_convert(inner, item) for item in value] if dataclasses.is_dataclass(inner) else value
        )
    for option in (kind, *typing.get_args(kind)) if isinstance(value, dict) else ():
        if isinstance(option, type) and dataclasses.is_dataclass(option):
            return option(**_members(option, value))
    return value


def _members(kind: type, given: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _convert(hint, given.get(name.rstrip("_"))) for name, hint in _hints(kind).items()
    }


@dataclass(frozen=True)
class Result:
    """`print` gives the command's text, and a notebook shows the report."""

    json: dict[str, Any] = field(repr=False)
    _outcome: Outcome = field(repr=False, compare=False)

    @classmethod
    def of(cls: type[R], outcome: Outcome, members: dict[str, Any] | None = None) -> R:
        members = members or outcome.json()
        return cls(**{**_members(cls, members), "json": members, "_outcome": outcome})

    def __str__(self) -> str:
        return self._outcome.text()

    def html(self) -> str:
        """The page that `report=` writes."""
        return self._outcome.html()

    def _repr_html_(self) -> str:
        page = html.escape(self.html())
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'


@dataclass(frozen=True)
class Verdict:
    """`status` is "proved", "unproved" or "keep_default". Gains are in the objective's units."""

    status: str
    gain_at_least: float | None
    estimate: float | None
    held_out: int
    loss_cap: float | None = field(repr=False)
    beyond_cap: float | None = field(repr=False)
    standard_error: float | None = field(repr=False)
    instances_needed: float | None = field(repr=False)
    obstacle: str | None = field(repr=False)


@dataclass(frozen=True)
class Choice:
    theta: float
    mean: float
    options: dict[str, float] | None = field(repr=False)


@dataclass(frozen=True)
class BestPiece(Choice):
    from_: float
    to: float | None


@dataclass(frozen=True)
class Estimate:
    """The gain on the default, in `score`. It is not proved."""

    score: str
    gain: float | None
    standard_error: float | None
    relative_gain: float | None = field(repr=False)
    wins: int = field(repr=False)
    ties: int = field(repr=False)
    losses: int = field(repr=False)
    instances_to_prove: float | None = field(repr=False)


@dataclass(frozen=True)
class Bounds:
    low: float
    high: float
    regret: float


@dataclass(frozen=True)
class TuneCertificate:
    confidence: float
    score: str
    best: Bounds = field(repr=False)
    recommended: Bounds
    worst_case_regret: float | None = field(repr=False)


@dataclass(frozen=True)
class Curve:
    """Piece i is `mean[i]` on [`from_[i]`, `to[i]`)."""

    from_: Floats
    to: Floats
    mean: Floats


@dataclass(frozen=True)
class TuneResult(Result):
    family: str
    instances: int
    verdict: Verdict
    pieces: int
    score: str
    default: Choice
    best: BestPiece
    recommended: Choice
    estimate: Estimate
    certificate: TuneCertificate | None
    limit: str = field(repr=False)

    @functools.cached_property
    def curve(self) -> Curve:
        pieces, end = self._outcome.pieces()
        return Curve(pieces[:, 0], np.append(pieces[1:, 0], end), pieces[:, 1])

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


@dataclass(frozen=True)
class RuleScore:
    mean: float
    gap: float | None


@dataclass(frozen=True)
class LearnResult(Result):
    verdict: Verdict
    family: str
    instances: int
    runs: int
    default: RuleScore
    learnt: RuleScore
    goal: str = field(repr=False)
    limit: str = field(repr=False)
    features: list[str] = field(repr=False)
    rules: list[list[float]] = field(repr=False)
    decides: list[float | None] = field(repr=False)

    @property
    def weights(self) -> dict[str, float]:
        """Those of the first rule, by feature."""
        return dict(zip(self.features, self.rules[0], strict=True))

    @property
    def model(self) -> str:
        """The rule's file, as text."""
        return self._outcome.model()


@dataclass(frozen=True)
class Solution:
    name: str
    theta: float | None
    value: float
    optimum: float | None = field(repr=False)
    runs: int | None = field(repr=False)
    solution: list[Any] = field(repr=False)
    options: dict[str, float] | None = field(repr=False)


@dataclass(frozen=True)
class SolveResult(Result):
    family: str
    mean: float
    instances: list[Solution] = field(repr=False)


@dataclass(frozen=True)
class PlanResult(Result):
    instances: int | None
    epsilon: float | None
    pseudo_dimension_at_most: int | None
    pseudo_dimension_at_least: int | None
    pilot: dict[str, Any] | None


@dataclass(frozen=True)
class RaceCertificate(Bounds):
    confidence: float
    score: str
    regret_among_finalists: float | None = field(repr=False)


@dataclass(frozen=True)
class Candidate:
    name: str
    switches: str
    runs: int
    mean: float
    low: float | None
    high: float | None
    dropped_after: int | None


@dataclass(frozen=True)
class Recommendation:
    name: str
    switches: str
    configuration: Any = field(repr=False)  # as the target is given it
    parameters: dict[str, str] = field(repr=False)


@dataclass(frozen=True)
class RaceResult(Result):
    verdict: Verdict
    recommended: Recommendation
    search: dict[str, Any] | None = field(repr=False)
    winner: str
    runs: int
    instances: int
    separated: bool
    beats_default: bool
    certificate: RaceCertificate | None
    estimate: Estimate = field(repr=False)
    switches: str = field(repr=False)
    candidates: list[Candidate] = field(repr=False)


@dataclass(frozen=True)
class Losses:
    rows: int
    loss: float | None
    error: float | None


@dataclass(frozen=True)
class FitCertificate:
    confidence: float
    loss_at_most: float | None
    error_at_most: float | None
    stability: float | None
    loss_cap: float
    gain_at_least: float | None
    beats_baseline: bool


def apply_model(model: str, rows: Any) -> Floats:
    """For each row: the answer, each output's margin, and any probabilities."""
    members = json.loads(model)
    job = Job("predict", None, {})
    job.set_model(model)
    if not members.get("features") and not isinstance(rows, str | os.PathLike):
        job.set_matrix(_frames.in_order(rows, members.get("frame_columns")))
        return job.run().rows()
    if _frames.is_frame(rows):
        kinds = zip(members.get("columns", []), members.get("column_is_text", []), strict=False)
        rows = _frames.for_csv(rows, {name for name, is_text in kinds if is_text})
    with as_csv(rows) as path:
        job.add_path(path)
        return job.run().rows()


def predictions(model: str, rows: Any) -> Any:
    answers, classes = apply_model(model, rows)[:, 0], json.loads(model)["classes"]
    if classes == ["False", "True"]:
        classes = [False, True]
    return np.array(classes)[answers.astype(int)] if classes else answers


@dataclass(frozen=True)
class FitResult(Result):
    rows: int
    lambda_: float
    objective: float | None
    gap: float | None
    test: Losses
    certificate: FitCertificate
    advice: str

    @property
    def coefficients(self) -> dict[str, list[float]]:
        """By feature, a weight for each output, in the column's own units."""
        return {one["name"]: one["weights"] for one in self.json["coefficients"]}

    @functools.cached_property
    def model(self) -> str:
        """The model's file, as text."""
        model, names = self._outcome.model(), self.json.get("frame_columns")
        return json.dumps(json.loads(model) | {"frame_columns": names}) if names else model

    def predict(self, rows: Any) -> Any:
        """Predictions for rows of the kind that was fitted: a file or data frame, or a matrix."""
        return predictions(self.model, rows)
