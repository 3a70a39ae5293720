"""Synthetic problems of configuration, whose true mean cost and optimum are known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Configuration = dict[str, Any]


@dataclass(frozen=True)
class Knob:
    name: str
    default: Any
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1
    whole: bool = False
    log: bool = False
    parent: tuple[str, str] | None = None  # it is active when that knob has that value

    def place(self, value: float) -> float:
        scale = math.log if self.log else float
        return (scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))

    def value(self, place: float) -> float:
        low, high = self.low, self.high
        value = low * (high / low) ** place if self.log else low + place * (high - low)
        return round(value) if self.whole else round(value, 4)

    def is_active(self, configuration: Configuration) -> bool:
        return not self.parent or configuration[self.parent[0]] == self.parent[1]

    def as_irace(self) -> str:
        kind = "c" if self.choices else "ri"[self.whole] + ",log" * self.log
        domain = ", ".join(self.choices or map(str, (self.low, self.high)))
        condition = ' | {} == "{}"'.format(*self.parent) if self.parent else ""
        return f'{self.name} "--{self.name}=" {kind} ({domain}){condition}\n'


@dataclass(frozen=True)
class Problem:
    knobs: list[Knob]
    instances: int
    cost: Callable[[Configuration, int, int], float]  # of an instance and a seed; NaN for a crash
    score: Callable[[Configuration], float]  # on new instances; the default has 1
    crash_cost: float = math.inf

    def default(self) -> Configuration:
        values = {knob.name: knob.default for knob in self.knobs}
        return {knob.name: knob.default for knob in self.knobs if knob.is_active(values)}

    def typed(self, texts: dict[str, str]) -> Configuration:
        knobs = {knob.name: knob for knob in self.knobs}
        return {name: text if knobs[name].choices else float(text) for name, text in texts.items()}


# Reals, integers, categories, their levels, conditional knobs, and the deviation of a run's log.
KINDS = {
    "6 reals": (6, 0, 0, 0, 0, 0.1),
    "12 mixed": (5, 3, 4, 4, 4, 0.15),
    "20 run times": (8, 5, 7, 3, 4, 0.7),
    "30 switches": (0, 0, 30, 2, 0, 0.15),
}


def _draw_knobs(kind: str, random: np.random.Generator) -> list[Knob]:
    reals, integers, categories, levels, conditional, _ = KINDS[kind]
    names = tuple("abcd"[:levels])
    knobs = [Knob(f"c{j}", str(random.choice(names)), names) for j in range(categories)]
    for j in range(reals + integers):
        parent = (f"c{j}", str(random.choice(names))) if j < conditional else None
        shape: dict[str, Any] = {"log": j % 3 == 2, "whole": j >= reals, "parent": parent}
        shape |= {"low": 1, "high": 100} if shape["log"] or shape["whole"] else {}
        knobs.append(Knob(f"x{j}", Knob("", 0, **shape).value(random.random()), **shape))
    return knobs


def synthetic(kind: str, number: int) -> Problem:
    """A few knobs matter most, and pairs interact. The score is the share of the default's excess
    cost that is left. Run times have heavy tails, and crash in one corner of the space."""
    random = np.random.default_rng([number, list(KINDS).index(kind)])
    knobs, noise, timed = _draw_knobs(kind, random), KINDS[kind][5], "times" in kind
    count = len(knobs)
    weights = random.permutation(1 / np.arange(1, count + 1))
    best, powers = random.uniform(0.1, 0.9, count), random.uniform(1, 2, count)
    harms = [random.permutation([0, *random.uniform(0.3, 1, len(k.choices[1:]))]) for k in knobs]
    pairs = random.integers(count, size=(count // 2, 2))
    fragile = random.choice(np.arange(count)[-6:], 2, replace=False)
    hardness = np.exp(random.normal(0, 1 if timed else 0.5, 100))
    tastes = np.exp(random.normal(0, 0.3, (100, count)) - 0.045)

    def misses(configuration: Configuration) -> Any:
        found = np.zeros(count)
        for j, knob in enumerate(knobs):
            if knob.name in configuration and knob.choices:
                found[j] = harms[j][knob.choices.index(configuration[knob.name])]
            elif knob.name in configuration:
                found[j] = abs(1.5 * (knob.place(configuration[knob.name]) - best[j])) ** powers[j]
        return found

    def relative(miss: Any, taste: Any = 1) -> Any:
        together = weights[pairs].max(1) @ miss[pairs].prod(1)
        harm = ((weights * miss * taste).sum(-1) + 0.5 * together) / weights.sum()
        return np.exp(3 * harm) if timed else 1 + 2 * harm

    def crash_chance(miss: Any) -> float:
        return 0.5 * float(timed and miss[fragile].min() > 0.2)

    crash_cost = 200.0 if timed else math.inf

    def cost(configuration: Configuration, instance: int, seed: int) -> float:
        miss = misses(configuration)
        # A solver's luck with one seed is another under other settings.
        luck = np.random.default_rng([seed, *np.frombuffer(miss.tobytes(), np.uint32)])
        if luck.random() < crash_chance(miss):
            return math.nan
        factor = math.exp(luck.normal(-(noise**2) / 2, noise))
        return float(hardness[instance] * relative(miss, tastes[instance]) * factor)

    def excess(configuration: Configuration) -> float:
        miss = misses(configuration)
        mean, chance = np.mean(hardness * relative(miss, tastes)), crash_chance(miss)
        return float(mean + (chance * (crash_cost - mean) if chance else 0) - hardness.mean())

    problem = Problem(knobs, 100, cost, lambda chosen: excess(chosen) / usual, crash_cost)
    if crash_chance(misses(problem.default())):
        return synthetic(kind, number + 10**6)
    usual = excess(problem.default())
    return problem
