import certune
import pytest

ROUTES = {"x": [0, 3], "y": [0, 4], "demands": [0, 1], "capacity": 5}
INSTANCES = {
    "savings": ROUTES,
    "knapsack": {"values": [10], "sizes": [1], "capacity": 5},
    "tardiness": {"durations": [10], "weights": [1], "dues": [0]},
    "setcover": {"incidence": [[1]], "costs": [10]},
    "mwis": {"adjacency": [[0]], "weights": [10]},
}


@pytest.mark.parametrize("family", INSTANCES)
def test_no_array_is_dropped_in_silence(family):
    instance = INSTANCES[family]
    assert certune.solve(family, instance | {"id": [1]}, theta=1).mean == 10
    with pytest.raises(certune.InputError, match="'time_windows' looks like a constraint"):
        certune.solve(family, instance | {"time_windows": [0, 9]}, theta=1)
    with pytest.raises(certune.InputError, match="'colour' would not be used"):
        certune.solve(family, instance | {"colour": [1]}, theta=1)
