"""Logistic regression on Fashion-MNIST, to within 1e-6 of the least objective, on one thread"""

from bench_fit import run
from training_sets import fashion


def main() -> None:
    run(fashion())
