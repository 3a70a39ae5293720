"""What the results of several commands share."""

import dataclasses
import html
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from .._job import UsageError
from .._outcome import Outcome
from ._record import Record

if TYPE_CHECKING:
    import pandas

R = TypeVar("R", bound="Result")
Goal = Literal["maximise", "minimise"]


class Timings(Record):
    """In seconds."""

    total: float
    reading: float | None
    curves: float | None
    statistics: float | None
    verdict: float | None


class Result(Record):
    """`print` gives the command's text, and a notebook shows the report."""

    _main_table: ClassVar[str | None] = None
    _outcome: Outcome = dataclasses.field(compare=False)
    command: str
    notes: list[str]
    warnings: list[str]
    timings: Timings = dataclasses.field(compare=False)

    @classmethod
    def of(cls: type[R], outcome: Outcome, members: dict[str, Any] | None = None) -> R:
        return cls.from_json(members or outcome.json(), _outcome=outcome)

    def __str__(self) -> str:
        return self._outcome.text()

    def html(self) -> str:
        """The page that `report=` writes."""
        return self._outcome.html()

    def _repr_html_(self) -> str:
        page = html.escape(self.html())
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'

    def _tables(self) -> dict[str, Any]:
        """By name: a list of rows, or a dict of columns."""
        lists = {key: rows for key, rows in self.json.items() if isinstance(rows, list)}
        listed = {key: rows for key, rows in lists.items() if rows and isinstance(rows[0], dict)}
        return {"summary": [{k: v for k, v in self.json.items() if k not in lists}], **listed}

    def to_frame(self, table: str | None = None) -> "pandas.DataFrame":
        """The main table, or another by name: a list of the JSON, or "summary" for one row."""
        import pandas

        tables, name = self._tables(), table or self._main_table or "summary"
        if name not in tables:
            raise UsageError(f"there is no table {name!r}; there are {', '.join(tables)}")
        rows = tables[name]
        return pandas.json_normalize(rows) if isinstance(rows, list) else pandas.DataFrame(rows)


class Verdict(Record, shown="status gain_at_least estimate held_out"):
    """Whether to use `choice` in place of `baseline`. Gains are in the objective's units."""

    status: Literal["proved", "unproved", "keep_default"]
    choice: str
    baseline: str
    against: str | None
    unit: str | None
    instances: int
    held_out: int
    confidence: float
    gain_at_least: float | None
    loss_cap: float | None
    beyond_cap: float | None
    obstacle: str | None
    estimate: float | None
    standard_error: float | None
    default_mean: float | None
    instances_needed: float | None


class Mean(Record):
    mean: float


class Gain(Record):
    """On the default. It is not proved."""

    gain: float | None
    standard_error: float | None
    relative_gain: float | None
    wins: int
    ties: int
    losses: int


class TestGain(Gain):
    instances: int
    default: Mean
    sign_test_p: float | None
    repeats: int


class OwnBest(Record):
    """What each instance's own best setting would add."""

    gain: float | None
    mean: float | None
    instances: int | None


class Gaps(Record):
    optimum: float | None
    default: float
    recommended: float
    best: float
    own_best: float


class KnownOptima(Record):
    instances: int
    mean: Gaps
    gap: Gaps


class Estimate(Gain, shown="score gain standard_error"):
    score: str
    folds: int | None
    instances_to_prove: float | None
    own_best: OwnBest
    optima: KnownOptima | None


class Interval(Record):
    low: float
    high: float


class Bounds(Interval):
    regret: float
