"""The van of deliveries.c, as a program of its own: deliveries.py WEIGHTS FILE prints its length.

With rule.py in place of the weights, it drives by the rule that `certune export` wrote there.
"""

import runpy
import sys
from math import dist

with open(sys.argv[2]) as file:
    numbers = [float(word) for word in file.read().split()[1:]]
depot, *left = zip(numbers[::2], numbers[1::2], strict=True)


def features(van: tuple[float, float], stop: int) -> list[float]:
    centre = [sum(axis) / len(left) for axis in zip(*left, strict=True)]
    others = [depot, *left[:stop], *left[stop + 1 :]]
    nearest = min(dist(other, left[stop]) for other in others)
    return [dist(van, left[stop]), dist(depot, left[stop]), dist(centre, left[stop]), nearest]


def by_weights(rows: list[list[float]]) -> int:
    weights = [float(word) for word in sys.argv[1].split(",")]
    scores = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in rows]
    return scores.index(max(scores))


choose = runpy.run_path(sys.argv[1])["choose"] if sys.argv[1].endswith(".py") else by_weights
van, length = depot, 0.0
while left:
    stop = left.pop(choose([features(van, stop) for stop in range(len(left))]))
    length += dist(van, stop)
    van = stop
print(length + dist(van, depot))
