"""The result of `race`."""

from typing import Any

from ._common import Bounds, Estimate, Goal, Interval, Mean, Result, TestGain, Verdict
from ._record import Record


class RaceCertificate(Bounds, shown="low high regret confidence score"):
    confidence: float
    score: str
    range: Interval
    regret_among_finalists: float | None
    gain_at_least: float | None


class Named(Record):
    name: str
    switches: str | None


class Candidate(Record):
    name: str
    switches: str
    runs: int
    instances: int
    failures: int
    mean: float | None
    low: float | None
    high: float | None
    dropped_after: int | None
    finalist: bool


class Recommendation(Record, shown="name switches"):
    name: str
    switches: str
    configuration: Any  # as the target is given it
    parameters: dict[str, str]
    mean: float | None


class Outcomes(Record):
    done: int
    timed_out: int
    crashed: int
    rejected: int
    cut: int
    stalled: int


class RaceTest(TestGain):
    winner: Mean


class EffectPoint(Record):
    value: str
    mean: float | None


class Effect(Record, shown="name share best"):
    name: str
    share: float | None
    best: str | None
    scale: str
    effect: list[EffectPoint]


class Change(Record):
    name: str
    from_: str | None
    to: str | None


class FewestChanges(Record):
    switches: str
    gain_kept: float | None
    changes: list[Change]


class Step(Record):
    runs: int
    mean: float | None


class SearchAccount(Record, shown="tried best"):
    tried: int
    best: Named
    importance: list[Effect]
    fewest_changes: FewestChanges | None
    progress: list[Step]


class RaceResult(Result, shown="verdict recommended winner runs instances separated"):
    _main_table = "candidates"
    verdict: Verdict
    recommended: Recommendation
    default: Named
    winner: str
    switches: str
    parameters: dict[str, str]
    mean: float | None
    separated: bool
    beats_default: bool
    certificate: RaceCertificate | None
    no_certificate: str | None
    estimate: Estimate
    test: RaceTest | None
    search: SearchAccount | None
    candidates: list[Candidate]
    goal: Goal
    measure: str
    record: str | None
    runs: int
    outcomes: Outcomes
    limit: str
    instances: int
    available: int
    repeats: int
