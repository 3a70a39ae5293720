"""Logistic regression on the sparse set, to within 1e-6 of the least objective, on one thread"""

from bench_fit import run
from training_sets import words


def main() -> None:
    run(words())
