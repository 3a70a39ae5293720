"""Results as typed objects. Their attributes are the JSON's keys, and `.json` is the JSON itself."""

from ._common import Bounds, Estimate, Result, Verdict
from ._fit import FitCertificate, FitResult, Losses, PlanFitResult, apply_model, predictions
from ._learn import LearnResult, Solution, SolveResult
from ._race import Candidate, RaceCertificate, RaceResult, Recommendation
from ._record import Record
from ._tune import BestPiece, Choice, Curve, PlanResult, TuneCertificate, TuneResult

__all__ = [
    "BestPiece",
    "Bounds",
    "Candidate",
    "Choice",
    "Curve",
    "Estimate",
    "FitCertificate",
    "FitResult",
    "LearnResult",
    "Losses",
    "PlanFitResult",
    "PlanResult",
    "RaceCertificate",
    "RaceResult",
    "Recommendation",
    "Record",
    "Result",
    "Solution",
    "SolveResult",
    "TuneCertificate",
    "TuneResult",
    "Verdict",
    "apply_model",
    "predictions",
]
