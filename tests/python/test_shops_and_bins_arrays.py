import certune
import numpy as np
import pytest


def test_a_shop_is_two_matrices_or_three_columns():
    machines, durations = [[0, 1], [1, 0], [0, 1]], [[3, 2], [4, 1], [2, 3]]
    columns = {"jobs": [0, 0, 1, 1, 2, 2], "machines": machines, "durations": np.ravel(durations)}
    for solved in certune.solve("jobshop", [(machines, durations), columns]).instances:
        assert (solved.value, solved.solution) == (9, [[0, 2, 1], [1, 0, 2]])
    with pytest.raises(certune.InputError, match=r"machines\[1\] must be a whole number"):
        certune.solve("jobshop", ([[0, 0.5]], [[1, 1]]))


def test_items_are_sizes_and_a_capacity():
    solved = certune.solve(
        "binpacking", [([0.6, 0.5, 0.4], 1), np.array([0.6, 0.5, 0.4])], capacity=1
    )
    assert [own.solution for own in solved.instances] == [[[0, 2], [1]]] * 2
    with pytest.raises(certune.InputError, match="above the capacity"):
        certune.solve("binpacking", ([2], 1))
