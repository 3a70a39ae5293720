"""Inputs of awkward shapes, each as a function from a size to the text of a file."""

import math
import random
from collections.abc import Callable, Iterable, Sequence

Shape = Callable[[int], str]


def lines(rows: Iterable[Iterable[object]], between: str = " ") -> str:
    return "".join(between.join(map(str, row)) + "\n" for row in rows)


def graph(weights: Sequence[float], edges: Iterable[tuple[int, int]]) -> str:
    listed = [("e", u + 1, v + 1) for u, v in edges]
    weighed = (("n", v + 1, weight) for v, weight in enumerate(weights))
    return lines([("p edge", len(weights), len(listed)), *weighed, *listed])


def varied(count: int) -> list[int]:
    return random.Random(count).choices(range(1, 10**6), k=count)


def star(size: int) -> str:
    return graph([10**7, *varied(size)], ((0, leaf + 1) for leaf in range(size)))


def clique(size: int) -> str:
    """Of `size` edges."""
    count = math.isqrt(2 * size)
    return graph(varied(count), ((u, v) for u in range(count) for v in range(u)))


def path(size: int) -> str:
    return graph(range(1, size + 1), ((v, v + 1) for v in range(size - 1)))


def equal_weights(size: int) -> str:
    draw = random.Random(size)
    edges = {tuple(sorted(draw.sample(range(size), 2))) for _ in range(3 * size)}
    return graph([1] * size, edges)


def cherries(size: int, hubs: int = 0) -> str:
    """Each triple changes the answer once. A hub is joined to all, and is never taken."""
    centres = range(0, size - 2, 3)
    weights = [size + v + 1 if v % 3 == 0 else size for v in range(size)] + [1] * hubs
    edges = [(centre, centre + leaf) for centre in centres for leaf in (1, 2)]
    return graph(weights, edges + [(v, size + hub) for hub in range(hubs) for v in centres])


def cherries_and_hub(size: int) -> str:
    return cherries(size, hubs=1)


def equal_items(size: int) -> str:
    return lines([(size, 5 * size // 2), *[(7, 5)] * size])


def subset_sum(size: int) -> str:
    """All items tie at θ = 1."""
    sizes = varied(size)
    return lines([(size, sum(sizes) // 3), *zip(sizes, sizes, strict=True)])


def two_boulders(size: int) -> str:
    """The second never fits, and leaves room for half of the small items."""
    sizes = varied(size)
    room = sum(sizes)
    small = zip(reversed(sizes), sizes, strict=True)
    return lines([(size + 2, 2 * room), *[(room**4, 3 * room // 2)] * 2, *small])


def singletons(size: int) -> str:
    """Each element is in a set of its own, and in one set of all."""
    costs = [*varied(size), 10**6 * size]
    return lines([(size, size + 1), costs, *((2, e + 1, size + 1) for e in range(size))])


def equal_jobs(size: int) -> str:
    return lines([("p", "w", "d"), *[(3, 2, size)] * size], ",")


def one_street(size: int) -> str:
    """Of `size` pairs of customers."""
    stops = ((x, 0, min(x, 1), 10) for x in range(math.isqrt(2 * size)))
    return lines([("x", "y", "demand", "capacity"), *stops], ",")


def wide_table(size: int) -> str:
    draw = random.Random(size)
    rows = ([row % 2, *draw.choices(range(9), k=size)] for row in range(40))
    return lines([["y", *(f"c{c}" for c in range(size))], *rows], ",")


def unique_categories(size: int) -> str:
    rows = ((x % 2, f"id{row}", x) for row, x in enumerate(varied(size)))
    return lines([("y", "who", "x"), *rows], ",")


def many_candidates(size: int) -> str:
    draw = random.Random(size)
    rows = ([row, *draw.choices(range(100), k=size)] for row in range(30))
    return lines([["instance", *(f"c{c}" for c in range(size))], *rows], ",")


def many_instances(size: int) -> str:
    draw = random.Random(size)
    rows = ([row, *draw.choices(range(100), k=4)] for row in range(size))
    return lines([("instance", "a", "b", "c", "d"), *rows], ",")
