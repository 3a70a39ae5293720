"""A user's own family that is not quite right."""

import subprocess

import pytest
from support import ROOT, refusal, result, text, write

SOURCE = """
#include <certune/certune.h>
#include <stdlib.h>
static ct_status read_one(ct_input *input, const ct_value *options, void **instance) {
    return ct_input_number(input, "a number", 0, 100, *instance = malloc(sizeof(double)));
}
static double run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    if (*(const double *)instance == 13)
        CRASH;
    return *(const double *)instance;
}
const ct_family certune_family = {CT_FAMILY_ABI, "mine", .theta_high = 2, .read = read_one, .run = run};
"""


def build(folder, crash="abort()"):
    source, made = write(folder / "mine.c", SOURCE), folder / "mine.so"
    flags = ["-shared", "-fPIC", f"-I{ROOT}/include", f"-DCRASH={crash}"]
    subprocess.run(["cc", *flags, source, "-o", made], check=True)
    return made


def test_the_direction_is_stated_and_so_is_a_theta_without_effect(tmp_path):
    family, instances = build(tmp_path), write(tmp_path / "numbers", "1 2 3")
    assert text("tune", family, instances).startswith("Warning: θ had no effect on any instance")
    for command in ("tune", "solve"):
        assert "more is better" in text(command, family, instances)
        assert result(command, family, instances)["goal"] == "maximise"


@pytest.mark.parametrize("crash", ["abort()", "*(volatile int *)8 = 0"])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_crash_names_the_instance(tmp_path, crash, threads):
    instances = write(tmp_path / "numbers", "1 2 13 4")
    message = refusal("tune", build(tmp_path, crash), instances, "--threads", threads)
    assert "numbers#3: the family's code crashed" in message


@pytest.mark.uninstrumented
def test_many_solutions_of_one_name_take_linear_time(tmp_path):
    for i in range(6000):
        write(tmp_path / f"in/{i}/instance", "1")
    flags = ["--solutions", tmp_path / "out", "--threads", 1]
    text("solve", build(tmp_path), tmp_path / "in", *flags, megabytes=2000, cpu_seconds=5)
    assert len(list((tmp_path / "out").iterdir())) == 6000
