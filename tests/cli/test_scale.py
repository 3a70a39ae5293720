"""Shards, saved curves and MPI: always the answer of one plain run, or a clear error."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import tarfile
import time
from pathlib import Path

import pytest
from support import BUILD, ROOT, refusal, result, run, text, words, write

LAUNCHER = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--mca", "btl", "self,vader"]
LAUNCHER += ["--mca", "pml", "ob1"]
BOOKINGS = [BUILD / "tests/libbookings.so", ROOT / "examples/bookings.txt"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, graphs):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(graphs, "graphs")
    write(Path("graphs/README"), "No instance.\n")
    write(Path("graphs/prose.txt"), "These are the graphs that we made last week.\n")
    write(Path("graphs/unweighted.edges"), "a b\nb c\n")
    shutil.copy("graphs/unweighted.edges", "graphs/repeat.edges")
    with tarfile.open("graphs.tar.gz", "w:gz") as archive:
        archive.add("graphs")


def shards(count, *arguments):
    parts = [f"{index}-of-{count}.certune" for index in range(1, count + 1)]
    for index, part in enumerate(parts, 1):
        text("tune", *arguments, "--shard", f"{index}/{count}", "--save", part)
    return parts


@pytest.mark.parametrize("count", [1, 2, 5, 13])
@pytest.mark.parametrize("path", ["graphs", "graphs.tar.gz"])
def test_any_split_gives_the_answer_of_one_run(path, count):
    job = ["mwis", path, "--score", "share", "--seed", 7, "--confidence", 0.9, "--max-size", 99]
    merged = result("merge", *shards(count, *job)[::-1], "--instance-curves", "merged.csv")
    assert merged == result("tune", *job, "--instance-curves", "whole.csv")
    assert Path("merged.csv").read_text() == Path("whole.csv").read_text()
    assert merged["certificate"]


def test_knobs_and_empty_shards():
    text("generate", "savings", "routes", "--count", 2, "--size", 12)
    job = ["savings", "routes", "--over", "mu=0:1:0.5", "--range", "0.5:1.5", "--unrounded"]
    assert result("merge", *shards(3, *job)) == result("tune", *job)


def test_a_saved_file_never_chooses_code_to_load():
    parts = shards(2, *BOOKINGS)
    assert "--family" in refusal("merge", *parts, status=2)
    assert result("merge", *parts, "--family", BOOKINGS[0]) == result("tune", *BOOKINGS)


def test_next_week_is_added_to_last_week():
    text("generate", "mwis", "next", "--count", 9, "--size", 60, "--seed", 2)
    text("merge", *shards(2, "mwis", "graphs"), "--save", "last.certune")
    text("tune", "mwis", "next", "--save", "next.certune")
    assert result("merge", "last.certune", "next.certune") == result(
        "tune", "mwis", "graphs", "next"
    )
    assert "both hold" in refusal("merge", "last.certune", "1-of-2.certune")


def test_parts_that_do_not_belong_together():
    first, second = shards(2, "mwis", "graphs")
    assert "both hold" in refusal("merge", first, second, first)
    text("tune", "mwis", "./graphs", "--shard", "1/2", "--save", "again")
    assert "same part" in refusal("merge", first, second, "again")
    text("tune", "mwis", "graphs", "--complement", "--shard", "2/2", "--save", "other")
    assert "another --complement" in refusal("merge", first, "other")
    alone = result("merge", first)
    assert (alone["certificate"], "missing" in alone["no_certificate"]) == (None, True)
    assert "missing" in refusal("merge", first, "--save", "whole")
    for flags in (["--shard", "0/2", "--save", "x"], ["--shard", "1/2"]):
        assert "--shard" in refusal("tune", "mwis", "graphs", *flags, status=2)


def test_other_work_is_not_overwritten():
    first, _ = shards(2, "mwis", "graphs")
    for path, status in ((Path(first), 1), (write(Path("notes"), "Mine.\n"), 2)):
        before = path.read_bytes()
        assert "remove it" in refusal("tune", "mwis", "graphs", "--save", path, status=status)
        assert path.read_bytes() == before


def test_a_changed_instance_is_done_again():
    text("tune", "mwis", "graphs", "--save", "saved")
    write(Path("graphs/repeat.edges"), "a b\nb c\nc d\nd e\n")
    assert result("tune", "mwis", "graphs", "--save", "saved") == result("tune", "mwis", "graphs")


def test_the_first_format_still_opens():
    stored = result("merge", ROOT / "tests/stored/curves-1.certune")
    text("generate", "mwis", "three", "--count", 3, "--size", 20)
    assert stored["best"] == result("tune", "mwis", "three")["best"]


def test_damage_is_an_error_or_is_mended():
    whole = result("tune", "mwis", "graphs", "--save", "saved")
    sound = Path("saved").read_bytes()
    Path("saved").unlink()
    random.seed(1)
    for at in [0, 15, 17, 30, len(sound) - 1, *random.sample(range(len(sound)), 15)]:
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 4]) + sound[at + 1 :]):
            assert "damaged: " in refusal("merge", write(Path("damaged"), damaged))
            if at >= len("certune curves 1\n"):
                write(Path("saved.partial"), damaged)
                assert result("tune", "mwis", "graphs", "--save", "saved") == whole
                assert result("merge", "saved") == whole
                Path("saved").unlink()


@pytest.mark.parametrize("room", [10, 3000, -1])
def test_a_full_disk(room):
    whole = result("tune", "mwis", "graphs", "--save", "sound")
    room %= Path("sound").stat().st_size

    def fill_up():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = words("tune", "mwis", "graphs", "--save", "saved")
    done = subprocess.run(command, capture_output=True, preexec_fn=fill_up, check=False)
    assert (done.returncode, done.stdout, Path("saved").exists()) == (1, b"", False)
    assert b"File too large" in done.stderr
    assert result(*command[1:]) == whole


def test_kills_lose_no_finished_instance():
    target = write(
        Path("target"), '#!/bin/sh\necho >> calls\nsleep 0.01\necho "$(wc -c < $2)" inf\n'
    )
    target.chmod(0o755)
    job = ["tune", "exec", "graphs", "--command", "./target {theta} {instance}", "--no-check"]
    whole = result(*job)
    needed = len(Path("calls").read_text())
    Path("calls").unlink()
    random.seed(1)
    kills = 6
    for _ in range(kills):
        with subprocess.Popen(words(*job, "--save", "saved", "--threads", 1)) as victim:
            time.sleep(random.uniform(0, 0.15))
            victim.kill()
    assert result(*job, "--save", "saved") == whole
    assert len(Path("calls").read_text()) <= needed + 4 * kills
    assert not Path("saved.partial").exists()
    write(target, "#!/bin/sh\necho 1 inf\n")
    assert "another version" in refusal(*job, "--save", "saved")


def on_ranks(count, *arguments):
    command = [*LAUNCHER, "-n", str(count), *words(*arguments, "--json")]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def result_on_ranks(count, *arguments):
    done = on_ranks(count, *arguments)
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    del answer["timings"]
    return answer


@pytest.mark.uninstrumented
class TestRanks:
    @pytest.mark.parametrize("count", [1, 2, 5])
    @pytest.mark.parametrize("command", ["tune", "solve"])
    @pytest.mark.parametrize("path", ["graphs", "graphs.tar.gz"])
    def test_the_same_answer(self, count, command, path):
        assert result_on_ranks(count, command, "mwis", path) == result(command, "mwis", path)

    def test_the_same_rule(self):
        text("generate", "jobshop", "shops", "--count", 30, "--size", 8)
        learn = ["learn", "jobshop", "shops", "--runs", 800, "--model", "rule.json"]
        solve = ["solve", "jobshop", "shops", "--model", "rule.json"]
        for job in (learn, solve, [*solve, "--tries", 5]):
            assert result_on_ranks(3, *job) == result(*job)

    def test_saving_and_testing_with_threads(self):
        text("generate", "mwis", "many", "--count", 3000, "--size", 100, "--seed", 3)
        job = ["tune", "mwis", "many", "--threads", 2]
        whole = result(*job, "--test", "graphs")
        for _ in range(2):
            assert result_on_ranks(3, *job, "--test", "graphs", "--save", "saved") == whole
        assert result("merge", "saved") == result(*job)

    def test_a_budget_keeps_a_prefix(self):
        write(Path("target"), "#!/bin/sh\nsleep 0.1\necho 1 inf\n").chmod(0o755)
        job = ["tune", "exec", "graphs", "--command", "./target {theta} {instance}", "--no-check"]
        answer = result_on_ranks(2, *job, "--budget", 1)
        assert (answer["limit"], answer["available"]) == ("time", 43)
        assert answer["certificate"]

    @pytest.mark.parametrize("count", [2, 5])
    def test_a_bad_file_ends_the_job(self, count):
        write(Path("graphs/bad.graph"), "3 2 10\n1 2\n")
        for arguments, status in ((["graphs"], 1), (["absent"], 1), (["graphs", "--no"], 2)):
            done = on_ranks(count, "tune", "mwis", *arguments)
            assert (done.returncode, done.stdout) == (status, "")
            assert done.stderr.count("certune: ") == 1
            assert refusal("tune", "mwis", *arguments, status=status) in done.stderr

    @pytest.mark.parametrize("count", [2, 5])
    def test_the_same_race(self, count):
        cost = "echo $(( ($1 - 3) * ($1 - 3) + $(wc -c < $2) % (2 + $1) ))"
        # The target's parent is its keeper, whose parent is the rank.
        body = f'#!/bin/sh\ncut -d " " -f 4 /proc/$PPID/stat >> ranks\n{cost}\n'
        write(Path("target"), body).chmod(0o755)
        job = ["race", "graphs", "--command", "./target {x} {instance}", "--measure", "output"]
        job += ["--over", "x=1:8:1", "--runs", 150, "--record", "race.db"]
        together = result_on_ranks(count, *job)
        assert len(set(Path("ranks").read_text().split())) == count
        Path("race.db").unlink()
        assert together == result(*job)

    def test_the_same_search(self):
        space = write(Path("space.txt"), 'x "" r,log (0.001, 9)\ny "" i (1, 99) | x > 0.1\n')
        write(Path("target"), '#!/bin/sh\necho "$@" | cksum | cut -c1-4\n').chmod(0o755)
        job = ["race", "graphs", "--command", "./target {switches} {instance}", "--runs", 60]
        job += ["--measure", "output", "--parameters", space, "--record", ":memory:"]
        assert result_on_ranks(3, *job) == result(*job)


@pytest.mark.uninstrumented
def test_a_plain_start_loads_no_mpi():
    done = run("tune", "mwis", "graphs", env=os.environ | {"LD_DEBUG": "files"})
    assert "libm.so" in done.stderr
    assert "libmpi" not in done.stderr
