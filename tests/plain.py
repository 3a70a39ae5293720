"""The statistics of docs/guarantees.md, written straight from its formulas."""

import math

OFFSETS = {0.003: 0.5, 0.25: 0.1, 1: 0.1, 4: 0.1, 16: 0.1, 64: 0.1}
WORD = 2**64 - 1


def mean_at_least(draws, delta):
    """The building block, for draws in units of their range's width."""
    if not draws:
        return 0
    bounds = [
        math.exp((sum(math.log(y + c) for y in draws) + math.log(delta * share)) / len(draws)) - c
        for c, share in OFFSETS.items()
    ]
    return max(0, *bounds)


def interval(lows, highs, ends, delta):
    """Each end fails with probability delta."""
    bottom, top = ends
    width = top - bottom
    return (
        bottom + width * mean_at_least([(y - bottom) / width for y in lows], delta),
        top - width * mean_at_least([(top - y) / width for y in highs], delta),
    )


def excess_at_most(ours, theirs, width, delta):
    leads = [1 + (b - a) / width for a, b in zip(ours, theirs, strict=True)]
    return min(width, width * (1 - mean_at_least(leads, delta)))


def hull(*intervals):
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def band(curves, theta, axis, ends, delta):
    """The interval of `tune` at theta. A curve is a list of (from, to, score); the axis is bounded."""
    low, high = ends
    for depth in range(36):
        size = (axis[1] - axis[0]) / 2**depth
        left = axis[0] + (theta - axis[0]) // size * size
        inside = [[s for a, b, s in curve if a < left + size and b > left] for curve in curves]
        share = delta / 2**depth / (depth + 1) / (depth + 2) / 3
        found = interval([min(s) for s in inside], [max(s) for s in inside], ends, share)
        low, high = max(low, found[0]), min(high, found[1])
    return low, high


def draws(key, seed=1):
    """The words that certune draws with SplitMix64."""

    def mix(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & WORD
        return bits ^ bits >> 31

    step = 0x9E3779B97F4A7C15
    state = mix(mix(seed + step & WORD) ^ key)
    while True:
        state = state + step & WORD
        yield mix(state)


def shuffled(count, key, seed=1):
    order = []
    for i, word in zip(range(count), draws(key, seed), strict=False):
        place = word * (i + 1) >> 64
        order.append(i)
        order[i], order[place] = order[place], i
    return order
