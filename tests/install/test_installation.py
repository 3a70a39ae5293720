"""Each way to install, tried outside the checkout."""

import os
import subprocess
import sys

import pytest
from support import ROOT, write

CLEAN = {
    key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "CERTUNE_LIBRARY")
}
EXAMPLE = [ROOT / "examples/tune_from_c.c", ROOT / "examples/bookings.c"]
MAIN_JOB = """
import certune
assert certune.tune("mwis", "graphs").instances == 20
assert certune.fit([[0], [1], [2], [3]], [0, 0, 1, 1]).rows == 4
assert certune.tune("./bookings.so", "{}").instances == 3
print(open("/proc/self/maps").read())
""".format(ROOT / "examples/bookings.txt")


@pytest.fixture
def run(tmp_path):
    def in_folder(*command, **variables):
        words = [str(word) for word in command]
        done = subprocess.run(
            words, cwd=tmp_path, env=CLEAN | variables, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return in_folder


def check_command(run, command):
    run(command, "generate", "mwis", "graphs", "--count", 20)
    assert "mwis on 20 instances" in run(command, "tune", "mwis", "graphs")


def test_make_install(run, tmp_path):
    prefix = tmp_path / "prefix"
    run("make", "-C", ROOT, "install", f"PREFIX={prefix}")
    check_command(run, prefix / "bin/certune")
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", 2]
    assert (
        run(*launcher, prefix / "bin/certune", "tune", "mwis", "graphs").count("20 instances:") == 1
    )
    assert "\\-\\-\\&complement" in (prefix / "share/man/man1/certune.1").read_text()
    (package,) = prefix.rglob("certune.pc")
    flags = run("pkg-config", "--cflags", "--libs", package).split()
    run("cc", *EXAMPLE, *flags, "-o", "by-pkg-config")
    write(
        tmp_path / "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(user C)\nfind_package(certune 0.1 REQUIRED)\n"
        f"add_executable(by-cmake {EXAMPLE[0]} {EXAMPLE[1]})\ntarget_link_libraries(by-cmake certune::certune)\n",
    )
    run("cmake", ".", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", ".")
    for program in ("./by-pkg-config", "./by-cmake"):
        shown = run(
            program, ROOT / "examples/bookings.txt", LD_LIBRARY_PATH=str(package.parents[1])
        )
        assert shown.endswith("mean 13.3333\n")


@pytest.mark.parametrize("way", ["folder", "git", "wheel"])
def test_pip_install(run, tmp_path, way):
    (wheel,) = ROOT.glob("build/wheels/*.whl")
    run(sys.executable, "-m", "venv", "venv")
    run(
        "venv/bin/pip",
        "install",
        {"folder": ROOT, "git": f"git+{ROOT.as_uri()}", "wheel": wheel}[way],
    )
    check_command(run, "venv/bin/certune")
    headers = run("venv/bin/python", "-c", "import certune; print(certune.get_include())").strip()
    run("cc", "-shared", "-fPIC", f"-I{headers}", EXAMPLE[1], "-o", "bookings.so")
    loaded = run("venv/bin/python", "-c", MAIN_JOB)
    # The wheel must use its own copy of every library that a development package would bring.
    for name in ("archive", "csv", "jansson", "mpfr", "sqlite3", "openblas", "gomp") * (
        way == "wheel"
    ):
        assert f"certune.libs/lib{name}" in loaded
        assert f"linux-gnu/lib{name}" not in loaded
