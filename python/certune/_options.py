"""Each function's keywords. `make signatures` writes this file from the table of options."""

# fmt: off
# ruff: noqa: E501
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict

from ._heuristic import Features, Goal
from ._job import FilePath
from .results import LearnResult


class TuneOptions(TypedDict, total=False):
    along: str | None
    """Take that weight of --model as θ."""
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    cap: float | None
    """Clip each gain to [-C, C]. Default: 1."""
    capacity: float | None
    """The capacity, for a table that states none."""
    command: str | None
    """With {theta} and {instance}; it prints its value and the next θ at which a choice changes, or
    inf. For a rule: with {weights} or each {FEATURE}; it prints its value."""
    complement: bool | None
    """Use the complement of each graph, as clique instances need."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    curve: FilePath | None
    """Write the mean curve: from,to,mean."""
    cutoff: float | str | timedelta | None
    """A longer run is an error. Default: 1h."""
    default: float | None
    """The θ to beat. Default: 1."""
    features: Features | str | None
    """Of a function or a program: each one's default weight."""
    format: str | None
    """The instances' format, where their content does not settle it."""
    goal: Goal | None
    """Of a function; by default "maximise"."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    instance_curves: FilePath | None
    """Write each instance's curve: instance,from,to,value."""
    jobs: int | None
    """The jobs in each instance of an OR-Library file, which does not say."""
    max_size: int | None
    """No instance, now or in future, has more than N vertices, items or jobs."""
    max_value: float | None
    """Every objective, also of future instances, is in [0, H]."""
    maximise: bool | None
    """A greater value is better; by default a lesser is."""
    maximize: bool | None
    """A greater value is better; by default a lesser is."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    model: FilePath | LearnResult | None
    """A rule that `learn` found."""
    mu: float | None
    """Adds M·|d(0,i) - d(0,j)| to each pair's score. Default: 0."""
    no_check: bool | None
    """Do not check your own family's curves by fresh runs."""
    optima: FilePath | None
    """Known optima: a table of name and optimum, one number a line, or a folder of solution
    files."""
    over: Mapping[str, tuple[float, float, float]] | str | Sequence[str] | None
    """Also try this grid on another of the family's knobs; may be repeated."""
    portfolio: int | None
    """Choose K settings or rules, to be run in turn, keeping the best. Default: 1."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    range: tuple[float, float] | str | None
    """Look at θ in [LO, HI) only; HI may be inf."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    save: FilePath | None
    """Keep the instances' curves there, for `merge`; a killed run resumes."""
    score: Literal["value", "share", "gain"] | None
    """What an instance counts as: its objective, that as a share of the family's scale, or its
    relative gain on the default θ. Default: value."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    test: Any
    """Also try the answer on these instances: paths, or in memory."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    unit: str | None
    """Of a function's objective."""
    unrounded: bool | None
    """Do not round VRPLIB's distances, as in the published costs of CMT and Golden."""
    verbose: bool | None
    """Give the whole account, after the verdict."""
    weights: FilePath | None
    """Vertex weights; by default GRAPH.weights, if it exists."""


class LearnOptions(TypedDict, total=False):
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    capacity: float | None
    """The capacity, for a table that states none."""
    command: str | None
    """With {theta} and {instance}; it prints its value and the next θ at which a choice changes, or
    inf. For a rule: with {weights} or each {FEATURE}; it prints its value."""
    complement: bool | None
    """Use the complement of each graph, as clique instances need."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    cutoff: float | str | timedelta | None
    """A longer run is an error. Default: 1h."""
    default: float | None
    """The θ to beat. Default: 1."""
    features: Features | str | None
    """Of a function or a program: each one's default weight."""
    format: str | None
    """The instances' format, where their content does not settle it."""
    goal: Goal | None
    """Of a function; by default "maximise"."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    jobs: int | None
    """The jobs in each instance of an OR-Library file, which does not say."""
    maximise: bool | None
    """A greater value is better; by default a lesser is."""
    maximize: bool | None
    """A greater value is better; by default a lesser is."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    model: FilePath | None
    """Write the model there, as JSON."""
    mu: float | None
    """Adds M·|d(0,i) - d(0,j)| to each pair's score. Default: 0."""
    only: str | Sequence[Any] | None
    """Give only these features a weight."""
    optima: FilePath | None
    """Known optima: a table of name and optimum, one number a line, or a folder of solution
    files."""
    portfolio: int | None
    """Choose K settings or rules, to be run in turn, keeping the best. Default: 1."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    runs: int | None
    """The most runs: in `learn` 20000; in `race` with no budget, 1000 or 20 a candidate, and for a
    table all."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    test: Any
    """Also try the answer on these instances: paths, or in memory."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    unit: str | None
    """Of a function's objective."""
    unrounded: bool | None
    """Do not round VRPLIB's distances, as in the published costs of CMT and Golden."""
    verbose: bool | None
    """Give the whole account, after the verdict."""
    weights: FilePath | None
    """Vertex weights; by default GRAPH.weights, if it exists."""


class SolveOptions(TypedDict, total=False):
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    capacity: float | None
    """The capacity, for a table that states none."""
    command: str | None
    """With {theta} and {instance}; it prints its value and the next θ at which a choice changes, or
    inf. For a rule: with {weights} or each {FEATURE}; it prints its value."""
    complement: bool | None
    """Use the complement of each graph, as clique instances need."""
    cutoff: float | str | timedelta | None
    """A longer run is an error. Default: 1h."""
    default: float | None
    """The θ to beat. Default: 1."""
    features: Features | str | None
    """Of a function or a program: each one's default weight."""
    format: str | None
    """The instances' format, where their content does not settle it."""
    goal: Goal | None
    """Of a function; by default "maximise"."""
    jobs: int | None
    """The jobs in each instance of an OR-Library file, which does not say."""
    maximise: bool | None
    """A greater value is better; by default a lesser is."""
    maximize: bool | None
    """A greater value is better; by default a lesser is."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    model: FilePath | LearnResult | None
    """A rule that `learn` found."""
    mu: float | None
    """Adds M·|d(0,i) - d(0,j)| to each pair's score. Default: 0."""
    no_check: bool | None
    """Do not check your own family's curves by fresh runs."""
    optima: FilePath | None
    """Known optima: a table of name and optimum, one number a line, or a folder of solution
    files."""
    over: Mapping[str, tuple[float, float, float]] | str | Sequence[str] | None
    """Also try this grid on another of the family's knobs; may be repeated."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    range: tuple[float, float] | str | None
    """Look at θ in [LO, HI) only; HI may be inf."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    solutions: FilePath | None
    """Also write each solution to DIR/NAME.sol; nothing there is replaced."""
    theta: float | None
    """Run at this θ, not at each instance's own best."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    tries: int | None
    """Keep the best of K runs of --model, with noise; or as many as fit in --budget."""
    unit: str | None
    """Of a function's objective."""
    unrounded: bool | None
    """Do not round VRPLIB's distances, as in the published costs of CMT and Golden."""
    weights: FilePath | None
    """Vertex weights; by default GRAPH.weights, if it exists."""


class MergeOptions(TypedDict, total=False):
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    curve: FilePath | None
    """Write the mean curve: from,to,mean."""
    family: FilePath | None
    """Your own family, if the parts were made with one."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    instance_curves: FilePath | None
    """Write each instance's curve: instance,from,to,value."""
    optima: FilePath | None
    """Known optima: a table of name and optimum, one number a line, or a folder of solution
    files."""
    portfolio: int | None
    """Choose K settings or rules, to be run in turn, keeping the best. Default: 1."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    save: FilePath | None
    """Keep the instances' curves there, for `merge`; a killed run resumes."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    verbose: bool | None
    """Give the whole account, after the verdict."""


class PlanOptions(TypedDict, total=False):
    breakpoints: float | None
    """No instance's curve has more breakpoints than this."""
    cap: float | None
    """Clip each gain to [-C, C]. Default: 1."""
    capacity: float | None
    """The capacity, for a table that states none."""
    command: str | None
    """With {theta} and {instance}; it prints its value and the next θ at which a choice changes, or
    inf. For a rule: with {weights} or each {FEATURE}; it prints its value."""
    complement: bool | None
    """Use the complement of each graph, as clique instances need."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    count: int | None
    """The number of instances (100 in `generate`); in `race`, of plain draws to race, in place of a
    search."""
    cutoff: float | str | timedelta | None
    """A longer run is an error. Default: 1h."""
    default: float | None
    """The θ to beat. Default: 1."""
    epsilon: float | None
    """How far any θ's sample mean may be from its true mean, as a share of the score's range; 0.05
    if there is no --count."""
    features: Features | str | None
    """Of a function or a program: each one's default weight."""
    format: str | None
    """The instances' format, where their content does not settle it."""
    goal: Goal | None
    """Of a function; by default "maximise"."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    jobs: int | None
    """The jobs in each instance of an OR-Library file, which does not say."""
    max_value: float | None
    """Every objective, also of future instances, is in [0, H]."""
    maximise: bool | None
    """A greater value is better; by default a lesser is."""
    maximize: bool | None
    """A greater value is better; by default a lesser is."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    mu: float | None
    """Adds M·|d(0,i) - d(0,j)| to each pair's score. Default: 0."""
    pdim: int | None
    """The pseudo-dimension of the class of algorithms."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    range: tuple[float, float] | str | None
    """Look at θ in [LO, HI) only; HI may be inf."""
    score: Literal["value", "share", "gain"] | None
    """What an instance counts as: its objective, that as a share of the family's scale, or its
    relative gain on the default θ. Default: value."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    size: int | None
    """The number of vertices, items or jobs in an instance; `generate` takes 200 by default."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    unit: str | None
    """Of a function's objective."""
    unrounded: bool | None
    """Do not round VRPLIB's distances, as in the published costs of CMT and Golden."""
    weights: FilePath | None
    """Vertex weights; by default GRAPH.weights, if it exists."""


class GenerateOptions(TypedDict, total=False):
    capacity: int | None
    """Another capacity, to which the sizes are scaled."""
    count: int | None
    """The number of instances (100 in `generate`); in `race`, of plain draws to race, in place of a
    search."""
    degree: float | None
    """Roughly the mean degree of generated graphs. Default: 10."""
    density: float | None
    """The share of the sets that hold an element; by default, that of 20 sets."""
    elements: int | None
    """The elements to cover; by default a fifth of the sets."""
    kind: Literal["labels", "auction", "random"] | Literal["even", "orlib"] | Literal["smooth", "orlib"] | Literal["weibull", "uniform"] | None
    """What to generate: map labels, auction bids or a random graph. Default: labels."""
    machines: int | None
    """The machines of each shop; without it, shapes are mixed, up to the size in jobs."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    size: int | None
    """The number of vertices, items or jobs in an instance; `generate` takes 200 by default."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""


class RaceOptions(TypedDict, total=False):
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    cap: float | None
    """Clip each gain to [-C, C]. Default: 1."""
    command: str | None
    """With {instance}, {switches}, {seed} or {PARAMETER}; quoted as for a shell, and run without
    one."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    cost_column: str | int | None
    """The column of --table that holds the cost, where several could."""
    cost_pattern: str | None
    """The cost is its first group, or the number after it, on the last line of output that it
    matches."""
    cost_range: tuple[float, float] | str | None
    """Every cost, also on future instances, is in this range."""
    count: int | None
    """The number of instances (100 in `generate`); in `race`, of plain draws to race, in place of a
    search."""
    cutoff: float | str | timedelta | None
    """End each run there; it then counts as the worst."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    maximise: bool | None
    """A greater number is better."""
    maximize: bool | None
    """A greater number is better."""
    measure: Literal["time", "output"] | None
    """A command's cost: its CPU time, or the number on its last line. Default: time."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    ok_exit: int | Sequence[int] | str | None
    """Exit statuses beside 0 that are no crash."""
    over: Mapping[str, tuple[float, float, float]] | str | Sequence[str] | None
    """Also try this grid on another of the family's knobs; may be repeated."""
    parameters: FilePath | None
    """The space to search: irace's parameters.txt, or SMAC's .pcs."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    record: FilePath | None
    """Keep each finished run there, and resume from it; by default certune-race-HASH.db."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    retries: int | None
    """Repeat a run that crashes, up to N times. Default: 0."""
    runs: int | None
    """The most runs: in `learn` 20000; in `race` with no budget, 1000 or 20 a candidate, and for a
    table all."""
    scenario: FilePath | None
    """An irace scenario; other options override it."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    target_runner: FilePath | None
    """An irace target runner."""
    test: FilePath | Sequence[FilePath] | None
    """Also try the answer on this other data."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    verbose: bool | None
    """Give the whole account, after the verdict."""


class SelectOptions(TypedDict, total=False):
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    cost_column: str | int | None
    """The column of --table that holds the cost, where several could."""
    cutoff: float | str | timedelta | None
    """End each run there; it then counts as the worst."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    ignore: str | Sequence[Any] | None
    """Leave these columns of a table out."""
    maximise: bool | None
    """A greater number is better."""
    maximize: bool | None
    """A greater number is better."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    model: FilePath | None
    """Write the model there, as JSON."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    verbose: bool | None
    """Give the whole account, after the verdict."""


class FitOptions(TypedDict, total=False):
    balance: bool | None
    """Weigh the rows so that each class counts the same."""
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    categorical: str | Sequence[Any] | None
    """Take these columns as categories, whatever they hold."""
    check_stability: bool | None
    """Replace one row, fit again, and show the change beside the bound."""
    classes: str | Sequence[Any] | None
    """Every class that a row could have, stated beforehand."""
    columns: str | Sequence[Any] | None
    """Predict from these columns of a table only."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    group: str | int | None
    """Rows that agree in this column, such as one patient's, are held out together."""
    groups: Any
    """A group for each row of a frame or matrix."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    ignore: str | Sequence[Any] | None
    """Leave these columns of a table out."""
    l1_ratio: float | None
    """The share of l1 in the elastic penalty. Default: 0.5."""
    lambda_: float | None
    """The weight of the penalty; by default, chosen on validation rows."""
    loss: Literal["logistic", "hinge", "huber", "squared", "multinomial"] | None
    """Hinge is smoothed; by default logistic for two classes, multinomial for more, else
    squared."""
    model: FilePath | None
    """Write the model there, as JSON."""
    no_header: bool | None
    """The table's first row is data, and its columns are named 1, 2, 3."""
    no_intercept: bool | None
    """Fit no constant term."""
    no_scale: bool | None
    """Take the columns and labels as they are."""
    norm: float | None
    """The norm of the models to compete with, in the stability and textbook bounds. Default: 20."""
    penalty: Literal["l2", "l1", "elastic"] | None
    """‖w‖²/2; ‖w‖₁, which sets weak weights to 0; or a blend. Default: l2."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    row_norm: float | None
    """Gd and sgd shrink each longer row to this norm. Default: 1."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    solver: Literal["auto", "gd", "sgd"] | None
    """Gd and sgd take fixed steps on unscaled columns, and have a stability bound. Default:
    auto."""
    step_size: float | None
    """Of gd or sgd; by default, what the stability bound favours."""
    steps: int | None
    """Of gd or sgd; by default, what the stability bound favours."""
    target: str | int | None
    """The column of a table to predict: its name, or its number from 1."""
    test: FilePath | Sequence[FilePath] | None
    """Also try the answer on this other data."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    tolerance: float | None
    """Stop when the objective is proved to be within R of the least."""
    weight_column: str | int | None
    """Each row counts as much as this column says."""
    weights: Any
    """A weight for each row of a frame or matrix."""


class ShardOptions(TypedDict, total=False):
    along: str | None
    """Take that weight of --model as θ."""
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    cap: float | None
    """Clip each gain to [-C, C]. Default: 1."""
    capacity: float | None
    """The capacity, for a table that states none."""
    command: str | None
    """With {theta} and {instance}; it prints its value and the next θ at which a choice changes, or
    inf. For a rule: with {weights} or each {FEATURE}; it prints its value."""
    complement: bool | None
    """Use the complement of each graph, as clique instances need."""
    confidence: float | None
    """The chance that the guarantees hold. Default: 0.95."""
    curve: FilePath | None
    """Write the mean curve: from,to,mean."""
    cutoff: float | str | timedelta | None
    """A longer run is an error. Default: 1h."""
    default: float | None
    """The θ to beat. Default: 1."""
    features: str | None
    """Those of a rule, with the weights to beat."""
    format: str | None
    """The instances' format, where their content does not settle it."""
    holdout: float | None
    """The share that is kept back for the proof: by default 2/3, but 1/3 in `learn`, `select` and a
    search, and 0.1 in `fit`."""
    instance_curves: FilePath | None
    """Write each instance's curve: instance,from,to,value."""
    jobs: int | None
    """The jobs in each instance of an OR-Library file, which does not say."""
    max_size: int | None
    """No instance, now or in future, has more than N vertices, items or jobs."""
    max_value: float | None
    """Every objective, also of future instances, is in [0, H]."""
    maximise: bool | None
    """A greater value is better; by default a lesser is."""
    maximize: bool | None
    """A greater value is better; by default a lesser is."""
    minimise: bool | None
    """A lesser number is better."""
    minimize: bool | None
    """A lesser number is better."""
    model: FilePath | None
    """A rule that `learn` wrote."""
    mu: float | None
    """Adds M·|d(0,i) - d(0,j)| to each pair's score. Default: 0."""
    no_check: bool | None
    """Do not check your own family's curves by fresh runs."""
    optima: FilePath | None
    """Known optima: a table of name and optimum, one number a line, or a folder of solution
    files."""
    over: Mapping[str, tuple[float, float, float]] | str | Sequence[str] | None
    """Also try this grid on another of the family's knobs; may be repeated."""
    portfolio: int | None
    """Choose K settings or rules, to be run in turn, keeping the best. Default: 1."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    range: tuple[float, float] | str | None
    """Look at θ in [LO, HI) only; HI may be inf."""
    report: FilePath | None
    """Write a web page of the result, which needs no network."""
    score: Literal["value", "share", "gain"] | None
    """What an instance counts as: its objective, that as a share of the family's scale, or its
    relative gain on the default θ. Default: value."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    test: FilePath | Sequence[FilePath] | None
    """Also try the answer on this other data."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    unrounded: bool | None
    """Do not round VRPLIB's distances, as in the published costs of CMT and Golden."""
    verbose: bool | None
    """Give the whole account, after the verdict."""
    weights: FilePath | None
    """Vertex weights; by default GRAPH.weights, if it exists."""


class PlanFitOptions(TypedDict, total=False):
    budget: float | str | timedelta | None
    """Finish within this time, such as 30s or 2h, reading included."""
    categorical: str | Sequence[Any] | None
    """Take these columns as categories, whatever they hold."""
    classes: str | Sequence[Any] | None
    """Every class that a row could have, stated beforehand."""
    columns: str | Sequence[Any] | None
    """Predict from these columns of a table only."""
    group: str | int | None
    """Rows that agree in this column, such as one patient's, are held out together."""
    ignore: str | Sequence[Any] | None
    """Leave these columns of a table out."""
    lambda_: float | None
    """The weight of the penalty; by default, chosen on validation rows."""
    loss: Literal["logistic", "hinge", "huber", "squared", "multinomial"] | None
    """Hinge is smoothed; by default logistic for two classes, multinomial for more, else
    squared."""
    no_header: bool | None
    """The table's first row is data, and its columns are named 1, 2, 3."""
    no_intercept: bool | None
    """Fit no constant term."""
    no_scale: bool | None
    """Take the columns and labels as they are."""
    norm: float | None
    """The norm of the models to compete with, in the stability and textbook bounds. Default: 20."""
    progress: bool | None
    """Show a bar; by default in a terminal or a notebook."""
    seed: int | None
    """The same seed gives the same result. Default: 1."""
    target: str | int | None
    """The column of a table to predict: its name, or its number from 1."""
    threads: int | None
    """Work on this many threads; by default, one for each core."""
    tolerance: float | None
    """Stop when the objective is proved to be within R of the least."""
    weight_column: str | int | None
    """Each row counts as much as this column says."""
