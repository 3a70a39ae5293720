"""Algorithm configuration with guarantees.

Keyword options are those of the command, with underscores: `max_size=200`, `range=(0, 2)`,
`over={"mu": (0, 2, 0.1)}`, `lambda_=1e-4`. `certune COMMAND --help` describes them.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ._choices import Chooser, Tracer
from ._commands import export, generate, learn, merge, plan, shard, solve, tune
from ._fit import fit, plan_fit, predict
from ._heuristic import Heuristic
from ._job import InputError, UsageError
from ._native import library as _library
from ._race import race
from ._select import SelectResult, select
from .results import (
    Curve,
    FitResult,
    LearnResult,
    PlanFitResult,
    PlanResult,
    RaceResult,
    Result,
    SolveResult,
    TuneResult,
    Verdict,
)
from .search import Search, Trial
from .space import Choice, Integer, Real

if TYPE_CHECKING:
    from .estimators import Classifier as Classifier
    from .estimators import Regressor as Regressor

__version__: str = _library.ct_version().decode()
__all__ = [
    "Choice",
    "Chooser",
    "Curve",
    "Integer",
    "Real",
    "Search",
    "Trial",
    "FitResult",
    "Heuristic",
    "InputError",
    "LearnResult",
    "PlanFitResult",
    "PlanResult",
    "RaceResult",
    "Result",
    "SelectResult",
    "SolveResult",
    "Tracer",
    "TuneResult",
    "UsageError",
    "Verdict",
    "export",
    "fit",
    "generate",
    "get_include",
    "learn",
    "merge",
    "plan",
    "plan_fit",
    "predict",
    "race",
    "select",
    "shard",
    "solve",
    "tune",
]


def get_include() -> Path:
    """The folder of the C headers, for building a family of your own."""
    return Path(__file__).with_name("include")


def __getattr__(name: str) -> object:
    # Only the estimators need scikit-learn, which is optional and slow to import.
    if name not in ("Classifier", "Regressor"):
        raise AttributeError(f"module 'certune' has no attribute {name!r}")
    from . import estimators

    return getattr(estimators, name)
