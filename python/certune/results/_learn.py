"""The results of `learn` and `solve`."""

from typing import Any

from ._common import Goal, Result, Verdict
from ._record import Record
from ._tune import Choice


class RuleScore(Record):
    mean: float
    gap: float | None


class Optima(Record):
    instances: int
    mean: float | None
    gap: float | None


class LearnResult(Result, shown="family instances runs verdict default learnt"):
    _main_table = "features"
    family: str
    goal: Goal
    instances: int
    verdict: Verdict
    features: list[str]
    definitions: list[str]
    decides: list[float | None]
    rules: list[list[float]]
    temperature: float
    default: RuleScore
    learnt: RuleScore
    optima: Optima | None
    runs: int
    runs_in_all: int
    judged: int
    limit: str
    passed_over: int

    @property
    def weights(self) -> dict[str, float]:
        """Those of the first rule, by feature."""
        return dict(zip(self.features, self.rules[0], strict=True))

    @property
    def model(self) -> str:
        """The rule's file, as text."""
        return self._outcome.model()

    def _tables(self) -> dict[str, Any]:
        others = {f"weight_{k}": rule for k, rule in enumerate(self.rules[1:], 2)}
        described = {"decides": self.decides, "definition": self.definitions}
        features = {"name": self.features, "weight": self.rules[0], **others, **described}
        return {"features": features, **super()._tables()}


class Solution(Record, shown="name theta value"):
    name: str
    theta: float | None
    value: float
    optimum: float | None
    runs: int | None
    solution: list[Any]
    options: dict[str, float] | None


class SolveResult(Result, shown="family mean"):
    _main_table = "instances"
    family: str
    goal: Goal
    mean: float
    default: Choice | None
    optima: Optima | None
    instances: list[Solution]
    group_name: str | None
    passed_over: int
