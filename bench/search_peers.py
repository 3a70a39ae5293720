"""irace, Optuna and SMAC on a problem. Each starts from the default, and returns its choice."""

import math
import subprocess
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD
from search_problems import Configuration, Knob, Problem


def write_space(problem: Problem, folder: str) -> tuple[Path, Path]:
    parameters, listed = Path(folder, "parameters.txt"), Path(folder, "default.txt")
    parameters.write_text("".join(knob.as_irace() for knob in problem.knobs))
    names = [knob.name for knob in problem.knobs]
    values = [str(problem.default().get(name, "NA")) for name in names]
    listed.write_text(f"{' '.join(names)}\n{' '.join(values)}\n")
    return parameters, listed


def _cost(problem: Problem, configuration: Configuration, instance: int, seed: int) -> float:
    cost = problem.cost(configuration, instance, seed)
    return problem.crash_cost if math.isnan(cost) else cost


def irace(problem: Problem, runs: int, seed: int) -> Configuration:
    """Its guide advises the t-test for run times, and the F-test for the quality of solutions."""
    test = "t-test" if math.isfinite(problem.crash_cost) else "F-test"
    with tempfile.TemporaryDirectory() as folder:
        command = [BUILD / "irace/bin/Rscript", Path(__file__).with_name("irace_search.R")]
        words = [*command, *write_space(problem, folder), problem.instances, runs, seed, test]
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([str(word) for word in words], **pipes) as process:
            assert process.stdout
            for line in process.stdout:
                kind, *rest = line.split()
                chosen = problem.typed(dict(word.split("=") for word in rest if "=" in word))
                if kind == "best":
                    return chosen
                cost = _cost(problem, chosen, int(rest[0]), int(rest[1]))
                print(cost, file=process.stdin, flush=True)
    raise RuntimeError("irace gave no answer")


def _suggest(trial: Any, knob: Knob) -> Any:
    if knob.choices:
        return trial.suggest_categorical(knob.name, knob.choices)
    suggest = trial.suggest_int if knob.whole else trial.suggest_float
    return suggest(knob.name, knob.low, knob.high, log=knob.log)


def _optuna(problem: Problem, runs: int, seed: int, each: int, pruned: bool) -> Configuration:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    random, left = np.random.default_rng(seed), runs
    instances = random.permutation(problem.instances)[:each]
    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, group=True)
    study = optuna.create_study(sampler=sampler, pruner=optuna.pruners.WilcoxonPruner())
    study.enqueue_trial(problem.default())
    while left >= len(instances):
        trial, costs = study.ask(), []
        chosen: Configuration = {}
        for knob in problem.knobs:
            if knob.is_active(chosen):
                chosen[knob.name] = _suggest(trial, knob)
        for instance in map(int, random.permutation(instances)):
            costs.append(_cost(problem, chosen, instance, int(random.integers(1, 2**31))))
            trial.report(costs[-1], instance)
            if pruned and trial.should_prune():
                break
        left -= len(costs)
        # A pruned trial tells its mean so far, as the tutorial advises, but is never the answer.
        trial.set_user_attr("whole", len(costs) == len(instances))
        study.tell(trial, float(np.mean(costs)))
    whole = [trial for trial in study.trials if trial.user_attrs["whole"]]
    return dict(min(whole, key=lambda trial: trial.value or 0).params)


def optuna_mean(problem: Problem, runs: int, seed: int) -> Configuration:
    """TPE on the mean of five instances."""
    return _optuna(problem, runs, seed, 5, pruned=False)


def optuna_pruned(problem: Problem, runs: int, seed: int) -> Configuration:
    """TPE on 25 instances, with the pruner that its tutorial has for sets of instances."""
    return _optuna(problem, runs, seed, 25, pruned=True)


def _means_over_instances(forest: Any, points: Any, features: Any, _log: bool) -> Any:
    """Each tree's mean over the instances, as SMAC has it. Its own version makes a call for each
    tree and instance, which takes most of its time."""
    pairs = np.hstack([points.repeat(len(features), 0), np.tile(features, (len(points), 1))])
    pairs = pairs.astype(np.float32)
    costs = np.stack([tree.predict(pairs, check_input=False) for tree in forest.estimators_], 1)
    return costs.reshape(len(points), len(features), -1).mean(1)


def smac(problem: Problem, runs: int, seed: int) -> Configuration:
    """The facade for algorithm configuration, with each instance's index as its feature."""
    import ConfigSpace as cs
    import joblib
    from smac import AlgorithmConfigurationFacade, Scenario
    from smac.model.random_forest.random_forest import EPMRandomForest

    EPMRandomForest.predict_marginalized_over_instances_batch = _means_over_instances

    warnings.simplefilter("ignore")
    space = cs.ConfigurationSpace(seed=seed)
    for knob in problem.knobs:
        number: Any = cs.Integer if knob.whole else cs.Float
        space.add(
            cs.Categorical(knob.name, knob.choices, default=knob.default)
            if knob.choices
            else number(knob.name, (knob.low, knob.high), default=knob.default, log=knob.log)
        )
        if knob.parent:
            space.add(cs.EqualsCondition(space[knob.name], space[knob.parent[0]], knob.parent[1]))

    def target(config: Any, instance: str, seed: int = 0) -> float:
        return _cost(problem, dict(config), int(instance), seed)

    features = {str(i): [float(i)] for i in range(problem.instances)}
    with tempfile.TemporaryDirectory() as folder, joblib.parallel_config("sequential"):
        scenario = Scenario(
            space,
            output_directory=Path(folder),
            n_trials=runs,
            instances=list(features),
            instance_features=features,
            seed=seed,
        )
        model = AlgorithmConfigurationFacade.get_model(scenario)
        # The same trees, without the time that room for a million leaves takes to clear.
        model._rf_opts["max_leaf_nodes"] = runs
        tuner = AlgorithmConfigurationFacade(scenario, target, model=model, logging_level=False)
        return dict(tuner.optimize())
