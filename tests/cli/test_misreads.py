"""Files that resemble an instance, or hold more than their family can use."""

import bz2
import random
import subprocess

import pytest
from support import refusal, result, run, write
from test_packing import GRAPH, tar, zipped

SOLOMON = """R101

VEHICLE
NUMBER     CAPACITY
  25         200

CUSTOMER
CUST NO.  XCOORD.   YCOORD.    DEMAND   READY TIME  DUE DATE   SERVICE   TIME

    0      35         35          0          0       230          0
    1      41         49         10        161       171         10
"""
TWO_NODES = {
    "keys": "DIMENSION: 2\nCAPACITY: 5\nEDGE_WEIGHT_TYPE: EUC_2D\n",
    "points": "NODE_COORD_SECTION\n1 0 0\n2 10 0\n",
    "display": "DISPLAY_DATA_SECTION\n1 0 0\n2 1000 0\n",
    "demands": "DEMAND_SECTION\n1 0\n2 1\n",
}
TABLES = {
    "knapsack": ("value,weight,capacity,{}\n10,5,9,{}\n7,4,9,{}\n", 17),
    "tardiness": ("duration,weight,due,{}\n3,1,4,{}\n2,2,2,{}\n", 1),
    "savings": ("x,y,demand,capacity,{}\n0,0,0,5,{}\n3,4,1,5,{}\n", 10),
}


def solve(family, *arguments):
    return result("solve", family, *arguments, "--theta", 1)


def refused(family, *arguments):
    return refusal("solve", family, *arguments, "--theta", 1)


def test_a_solomon_file_is_refused(tmp_path):
    write(tmp_path / "r101.txt", SOLOMON)
    assert "time windows" in refused("savings", tmp_path, "--capacity", 200)


def test_headings_of_several_words_cannot_shift_the_columns(tmp_path):
    path = write(tmp_path / "a", "cust no x y demand\n0 35 35 0\n1 41 49 10\n")
    assert "header of 5 words" in refused("savings", path, "--capacity", 200)


@pytest.mark.parametrize("family", TABLES)
@pytest.mark.parametrize(
    "column", ["Ready time", "tw_start", "releaseDate", "SERVICE TIME", "conflicts", "Max (kg)"]
)
def test_a_column_with_a_constraint_is_refused(tmp_path, family, column):
    table, value = TABLES[family]
    path = write(tmp_path / "a.csv", table.format(column, "", 2))
    assert f"a.csv:3: the column '{column}' looks like a constraint" in refused(family, path)
    assert solve(family, write(path, table.format(column, "", "")))["mean"] == value


@pytest.mark.parametrize("family", TABLES)
@pytest.mark.parametrize("column", ["colour", "Delivery address", "vendor"])
def test_another_unused_column_is_named(tmp_path, family, column):
    table, value = TABLES[family]
    answer = solve(family, write(tmp_path / "a.csv", table.format(column, "1 Elm St", "average")))
    assert answer["mean"] == value
    assert f"not used: '{column}'" in " ".join(answer["notes"])


@pytest.mark.parametrize(
    ("family", "content", "name"),
    [
        ("knapsack", "capacity,9\nvalue,weight,size\n1,2,3\n", "column 'weight'"),
        ("knapsack", "capacity,9\nvalue,weight,weight2\n1,2,3\n", "column 'weight2'"),
        ("knapsack", "capacity,9\nmax items,1\nvalue,weight\n1,2\n", "row 'max items'"),
        ("tardiness", "machines,2\np,w,d\n1,2,3\n", "row 'machines'"),
        ("savings", "DIMENSION: 1\nTIME_WINDOW_SECTION\n1 0 9\n", "key 'TIME_WINDOW_SECTION'"),
        ("savings", "DIMENSION: 1\nTYPE: VRPTW\n", "TYPE 'VRPTW'"),
    ],
)
def test_other_ways_to_state_a_constraint(tmp_path, family, content, name):
    assert f"{name} looks like a constraint" in refused(family, write(tmp_path / "a", content))


@pytest.mark.parametrize(
    "order",
    ["keys points display demands", "keys display points demands", "demands points display keys"],
)
def test_display_data_is_only_for_drawing(tmp_path, order):
    path = write(tmp_path / "a.vrp", "".join(TWO_NODES[part] for part in order.split()))
    assert solve("savings", path)["mean"] == 20


def test_keys_after_the_matrix(tmp_path):
    matrix = "EDGE_WEIGHT_SECTION\n1 2 4\n8 16\n32\nDEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\n"
    keys = "EDGE_WEIGHT_FORMAT: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nCAPACITY: 1\nDIMENSION: 4\n"
    for form, from_depot in {"UPPER_ROW": 1 + 2 + 4, "LOWER_ROW": 1 + 2 + 8}.items():
        path = write(tmp_path / "a.vrp", matrix + keys.format(form))
        assert solve("savings", path)["mean"] == 2 * from_depot
    assert "6 distances" in refused("savings", write(path, matrix + keys.format("FULL_MATRIX")))


@pytest.mark.parametrize("name", ["a.clq", "a.WCLQ"])
def test_a_clique_instance_without_the_complement(tmp_path, name):
    path = write(tmp_path / name, "p edge 3 1\ne 1 2\n")
    assert "the problem solved is the independent set" in solve("mwis", path)["warnings"][0]
    assert "warning" not in str(solve("mwis", path, "--complement")["notes"])


@pytest.mark.parametrize("size", [3, 4, 7, 300])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("labels", [False, True])
def test_an_adjacency_matrix_is_its_graph(tmp_path, size, header, labels):
    chance = random.Random(size)
    edges = {(0, 1)} | {(u, v) for v in range(size) for u in range(v) if chance.random() < 0.3}
    rows = [[""] * labels + [f"v{v}" for v in range(size)]] * header
    for u in range(size):
        cells = [str(int((min(u, v), max(u, v)) in edges)) for v in range(size)]
        rows.append([f"v{u}"] * labels + cells)
    matrix = write(tmp_path / "a.csv", "".join(",".join(row) + "\n" for row in rows))
    lines = "".join(f"e {u + 1} {v + 1}\n" for u, v in edges)
    listed = write(tmp_path / "a.col", f"p edge {size} {len(edges)}\n{lines}")
    answer = solve("mwis", matrix)
    assert answer["mean"] == solve("mwis", listed)["mean"]
    assert "adjacency matrix" in str(answer["notes"])


def test_a_small_square_of_weights_is_ambiguous(tmp_path):
    path = write(tmp_path / "a.csv", "0,7,5\n7,0,0\n5,0,0\n")
    assert "--format matrix or --format edges" in refused("mwis", path)
    assert solve("mwis", path, "--format", "matrix")["mean"] == 2
    assert "cut off" in refused("mwis", write(path, ",a,b,c\na,0,1,1\nb,1,0,0\n"))


@pytest.mark.parametrize(
    "content",
    [
        "INFO started\nINFO done\n",
        "2024-05-01 12:00:01 started\n2024-05-01 12:00:09 done\n",
        "best: 17\ntime: 3\n",
        "a.graph 17\nb.graph 12\n",
        "instance\ttime\na\t1\nb\t2\n",
        "run,seed,time\n1,7,3\n2,8,4\n",
        "n,time\n100,3\n200,4\n",
        "1 0.52\n2 0.47\n",
    ],
)
def test_a_stray_file_is_no_graph(tmp_path, content):
    write(tmp_path / "a.graph", GRAPH)
    stray = write(tmp_path / "out.txt", content)
    assert "out.txt" in refused("mwis", stray)
    if run("solve", "mwis", tmp_path).returncode == 0:
        assert solve("mwis", tmp_path)["passed_over"] == 1


@pytest.mark.parametrize("cell", ["5E+00", "NaN", "#REF!", "\uff15"])
def test_a_spoilt_number_is_no_vertex(tmp_path, cell):
    path = write(tmp_path / "a.csv", f"0,5\n{cell},7\n7,9\n")
    assert f"'{cell}' stands among numbered vertices" in refused("mwis", path)


def test_a_table_of_results_is_no_knapsack(tmp_path):
    path = write(tmp_path / "a.csv", "instance,value,weight,capacity\na,10,5,9\nb,7,4,9\n")
    assert "several instances" in refused("knapsack", path)


def test_no_damage_to_a_zip_loses_an_entry(tmp_path):
    packed = zipped({f"{i}.graph": GRAPH for i in range(3)})
    second = packed.index(b"PK\3\4", 4)
    for place in (0, second, second + 3, second + 15, second + 40):
        damaged = bytearray(packed)
        damaged[place] ^= 0x55
        write(tmp_path / "a.zip", bytes(damaged))
        assert "a.zip" in refused("mwis", tmp_path)
    assert "a.zip" in refused("mwis", write(tmp_path / "a.zip", packed[:second]))


def test_a_tar_cut_between_blocks_is_refused(tmp_path):
    packed = tar({f"{i}.graph": GRAPH for i in range(3)})
    for blocks in range(1, 7):
        assert "a.tar" in refused("mwis", write(tmp_path / "a.tar", packed[: 512 * blocks]))
    zeroed = packed[:1024] + bytes(512) + packed[1536:]
    assert "a.tar" in refused("mwis", write(tmp_path / "a.tar", zeroed))
    assert len(solve("mwis", write(tmp_path / "a.tar", packed + packed))["instances"]) == 6


def test_a_damaged_second_bzip2_stream_is_refused(tmp_path):
    first, second = bz2.compress(b"1 2\n3 4\n"), bz2.compress(b"5 6\n")
    for rest in (b"X" + second[1:], second[:5] + b"X" + second[6:], second[:6]):
        assert "damaged" in refused("mwis", write(tmp_path / "a.edges.bz2", first + rest))
    assert solve("mwis", write(tmp_path / "a.edges.bz2", first + second + bytes(9)))["mean"] == 3


def test_pzstd_files_are_read(tmp_path):
    packed = subprocess.run(["pzstd", "-c"], input=GRAPH, capture_output=True, check=True).stdout
    assert result("solve", "mwis", write(tmp_path / "a.zst", packed))["mean"] == 6


def test_a_stray_quote_cannot_swallow_rows(tmp_path):
    head = "capacity,99\nitem,value,size\n"
    path = write(tmp_path / "a.csv", head + '"pipe,10,5\nlamp,7,4\nnail 2",1,1\n')
    assert "a.csv:3: a quote opens here and swallows" in refused("knapsack", path)
    write(path, head + '"pipe, long,\nred, thin, new",10,5\n"lamp\nshade",7,4\n')
    assert solve("knapsack", path)["mean"] == 17


@pytest.mark.parametrize("row", ["Average", "MEAN:", "Median"])
def test_statistics_are_no_items(tmp_path, row):
    head = "capacity,99\nitem,value,size\npipe,10,5\n"
    path = write(tmp_path / "a.csv", f"{head}{row},10,5\nMax,10,5\n")
    assert "a.csv:4: this looks like a row of averages" in refused("knapsack", path)
    write(path, f"{head}{row},1,5\nMean Machine,2,5\n")
    assert solve("knapsack", path)["mean"] == 13


def test_names_may_begin_with_the_comment_mark(tmp_path):
    comments = "# made by hand, in May\n#see also, the notes\n#----\n"
    edges = write(tmp_path / "a.csv", f"{comments}source,target\n#a,b\n{comments}c,d\n#e,#f\n")
    write(tmp_path / "a.weights", "#a,8\nb,1\n#old,weights\nc,4\nd,1\n# d,9\n#e,2\n#f,1\n")
    assert solve("mwis", edges)["mean"] == 14
    numbered = write(tmp_path / "b.txt", "#From\tTo\n1\t2\n#3\t4\n5\t6\n")
    assert solve("mwis", numbered)["mean"] == 2


def test_a_race_keeps_rows_that_begin_with_the_mark(tmp_path):
    rows = "".join(f"{{0}}{i},{i + 1},{2 * i + 3}\n" for i in range(30))
    table = "#costs, in seconds, measured\ninstance,a,b\n" + rows
    answers = [
        result("race", "--table", write(tmp_path / "a.csv", table.format(mark))) for mark in "#n"
    ]
    assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("optima", "known"),
    [
        ("a/x.kp,10\nb/x.kp,30\n", (2, 20)),
        ("b\\x,30\n./a/x,10\n", (2, 20)),
        ("elsewhere/b/x.kp,30\n", (1, 30)),
        ("x,10\nb/x,30\n", (2, 20)),
        ("a,10\nb,30\n", (2, 20)),
        ("x,10\n", "'x' could be"),
        ("c/x,10\nd/x,30\n", "both 'c/x' and 'd/x'"),
    ],
)
def test_optima_go_by_path_first(tmp_path, optima, known):
    write(tmp_path / "set/a/x.kp", "1 5\n10 5\n")
    write(tmp_path / "set/b/x.kp", "1 5\n30 5\n")
    command = ["tune", "knapsack", tmp_path / "set", "--optima", write(tmp_path / "o", optima)]
    if isinstance(known, str):
        assert known in refusal(*command)
    else:
        found = result(*command)["estimate"]["optima"]
        assert (found["instances"], found["mean"]["optimum"]) == known
        assert found["gap"]["best"] == 0
