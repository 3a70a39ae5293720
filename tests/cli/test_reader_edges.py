"""Files just either side of each line that a reader draws, each so small that its answer is plain."""

import pytest
from support import refusal, result, write

PATH = "1 2\n2 3\n"
COMMENTS = "c a line of a long comment\n" * 20000
HUB = "41 40\n" + " ".join(map(str, range(41, 1, -1))) + "\n" + "1\n" * 40
ROUTES = """TYPE : CVRP
DIMENSION : 2
EDGE_WEIGHT_TYPE : {}
CAPACITY : 9
{}
DEMAND_SECTION
1 {}
2 4
DEPOT_SECTION
{}
EOF
"""
POINTS = "NODE_COORD_SECTION\n1 0 0\n2 3 4"
MATRIX = "EDGE_WEIGHT_FORMAT : FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0 5\n5 0"


def routes(kind="EUC_2D", section=POINTS, demand=0, depots="1\n-1"):
    return ROUTES.format(kind, section, demand, depots)


# The family and its flags, the files, and the objective or a part of the refusal.
CASES = [
    ("mwis", {"a.txt": COMMENTS + "p edge 3 1\ne 1 2\n"}, 2),
    ("mwis", {"a.txt": "c d\n" * 200000}, 1),
    ("mwis", {"a.txt": "2 1 10\n5 2\n7 1\n"}, 7),
    ("mwis", {"a.txt": "3 3 10\n5 2 3\n7 1 3\n1 1 2\n"}, "could be a METIS file or an edge list"),
    ("mwis", {"a.txt": "2 1 1\n2 9\n1 9\n"}, 1),
    ("mwis", {"a.txt": "2 1 11\n5 2 9\n7 1 9\n"}, "could be a METIS file or an edge list"),
    ("mwis", {"a.txt": "2 1 5\n1 3 9\n3 4 9\n"}, 2),
    ("mwis", {"a.graph": HUB}, 40),
    ("mwis", {"a.graph": HUB.replace(" 30 ", " 31 ")}, "neighbour 31 is listed twice"),
    ("mwis", {"a.graph": "2 1 20\n2\n1\n"}, "must be 0, 1, 10 or 11, not 20"),
    ("mwis", {"a.graph": "2 1 2\n2\n1\n"}, "must be 0, 1, 10 or 11, not 2"),
    ("mwis", {"a.graph": "3 1\n2\n1\n"}, 2),
    ("mwis", {"a.edges": PATH, "a.weights": "1 1\n2 7\n3 2\n"}, 7),
    ("mwis", {"a.edges": PATH, "a.edges.weights": "1 5\n2 7\n3 5\n"}, 10),
    ("mwis", {"a.edges": PATH, "a.weights": "who,weight\n1,1\n2,7\n3,2\n"}, 7),
    ("mwis", {"a.edges": PATH, "a.weights": "weight,who\n1,1\n7,2\n2,3\n"}, 7),
    ("mwis", {"a.edges": PATH, "a.weights": "1 1 # one\n2 7\n3 2\n"}, 7),
    ("mwis", {"a.edges": PATH, "a.weights": "1 1 1\n2 7\n3 2\n"}, "more cells than a vertex"),
    ("mwis", {"a.graph": "3 0\n\n\n\n", "a.weights": "1 1\n3 2\n"}, "no weight for vertex '2'"),
    ("mwis", {"a.graph": "3 0\n\n\n\n", "a.weights": "0 1\n2 2\n"}, "no weight for vertex '1'"),
    ("mwis", {"a.graph": "2 0\n\n\n", "a.weights": "1\n2\n3\n"}, "more weights than"),
    ("mwis", {"a.graph": "2 0\n\n\n", "a.weights": "1\n2\n3\n4\n"}, "has no vertex 3"),
    ("mwis", {"a.graph": "2 0\n\n\n", "a.weights": "1.5 1\n2 2\n"}, "has no vertex 1.5"),
    ("mwis", {"a.edges": "1 2\n01 02\n"}, 2),
    ("mwis", {"a.edges": "1 2\n3 02\n"}, 2),
    ("mwis", {"a.csv": "note,source,target\n1,a,b\n2,b,c\n"}, 2),
    ("mwis", {"a.csv": ",one,other\n0,1,2\n1,2,3\n"}, 2),
    ("mwis", {"a.csv": "p,q,r,s,t\n1,2,7,8,9\n2,3,7,8,9\n"}, "which of the 5 columns"),
    ("mwis", {"a.csv": "A graph\n,a,b,c\na,0,1,\nb,1,0,1\nc,,1,0\n"}, 2),
    ("mwis", {"a.csv": ",a,b,c\na,0,1,0\nb,1,0,1\nb,0,1,0\n"}, "has a row already"),
    ("mwis", {"a.csv": ",a,b\na,0,1\nb,1,0\nc,0,1\n"}, "expected a row of an adjacency matrix"),
    ("mwis", {"a.csv": "1,2,3\n0,1,0\n1,0,1\n0,1,0\n"}, 2),
    ("mwis", {"a.csv": "0,2,0\n2,0,3\n0,3,0\n"}, "could be an adjacency matrix or an edge list"),
    ("mwis --format matrix", {"a.csv": "0,2,0\n2,0,3\n0,3,0\n"}, 2),
    ("mwis --format matrix", {"a.csv": "0,2,0\n2,0\n"}, "expected a row of an adjacency matrix"),
    ("mwis", {"a.mtx": "%%MatrixMarket matrix coordinate complex general\n3 3 1\n2 1 0 4\n"}, 2),
    ("mwis", {"a.clq": "p edge 3 1\ne 1 2\ne 2 1\n"}, 2),
    ("knapsack", {"a.txt": "2 5\n3 4\n6 5\n0 1\n"}, 6),
    ("knapsack", {"a.txt": "2 5\n3 4\n6 5\n0 1 1\n"}, "more lines than the 2 items"),
    ("knapsack", {"a.csv": "value;size;capacity\n1,5;1;2\n2,25;1;2\n"}, 3.75),
    ("knapsack", {"a.csv": 'value,size,capacity\n"1,5",1,2\n"2,25",1,2\n'}, 3.75),
    ("knapsack", {"a.csv": "value;size;capacity\n1,5;1;2\n2,250;1;2\n"}, 3.75),
    ("knapsack", {"a.csv": "value;size;capacity\n1.5;1;2\n2.250;1;2\n"}, 3.75),
    ("savings", {"a.vrp": routes()}, 10),
    ("savings", {"a.vrp": routes("EXPLICIT", MATRIX)}, 10),
    ("savings", {"a.vrp": routes(section="DISTANCE : 13\nSERVICE_TIME : 3\n" + POINTS)}, 10),
    ("savings", {"a.vrp": routes(section="DISTANCE : 12\nSERVICE_TIME : 3\n" + POINTS)}, "node 2"),
    ("savings", {"a.vrp": routes(demand=1)}, "the depot, node 1, must have no demand"),
    ("savings", {"a.vrp": routes(depots="1\n2\n-1")}, "a second depot"),
    ("savings", {"a.vrp": routes(depots="1")}, 10),
    ("savings", {"a.vrp": routes("EXPLICIT")}, "EDGE_WEIGHT_SECTION"),
    ("savings", {"a.vrp": routes(section=MATRIX)}, "EXPLICIT"),
    ("savings", {"a.vrp": routes(section="")}, "NODE_COORD_SECTION"),
]


@pytest.mark.parametrize(("family", "files", "expected"), CASES, ids=range(len(CASES)))
def test_a_file_at_a_readers_edge(tmp_path, family, files, expected):
    first, *_ = [write(tmp_path / name, content) for name, content in files.items()]
    command = ["solve", *family.split(), first, "--theta", 0.9]
    if isinstance(expected, str):
        assert expected in refusal(*command)
    else:
        assert result(*command)["mean"] == expected
