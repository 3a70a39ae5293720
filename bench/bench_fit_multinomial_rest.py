"""Multinomial regression against scikit-learn's other solvers"""

import numpy as np
from bench_fit_multinomial import run


def main() -> None:
    run([("newton-cholesky", np.float32), ("sag", np.float32)])
