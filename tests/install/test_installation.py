"""Each way to install, tried outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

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
        assert "mean 13.3333" in shown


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


@pytest.mark.parametrize(
    ("compiler", "standard"), [("cc", "c11"), ("cc", "c23"), ("c++", "c++11"), ("c++", "c++23")]
)
def test_the_headers_compile_as_older_c_and_as_cxx(run, tmp_path, compiler, standard):
    dropped = 'ct_job_set(job, "seed", "1", 0);' * (standard != "c23")
    source = write(
        tmp_path / "user.c",
        f"#include <certune/certune.h>\nvoid use(ct_job *job) {{ {dropped} ct_job_free(job); }}\n",
    )
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-std={standard}"]
    assert run(compiler, *strict, f"-I{ROOT}/include", "-c", source) == ""


def test_the_command_needs_no_library_of_the_compiler_that_built_it(run, tmp_path):
    run("make", "-C", ROOT, "install", f"PREFIX={tmp_path}")
    command = tmp_path / "bin/certune"
    (search_path,) = re.findall(r"PATH\).*\[(.*)\]", run("readelf", "-d", command))
    assert all(re.match(r"\$ORIGIN|/usr/lib/", folder) for folder in search_path.split(":"))
    system = {"LD_LIBRARY_PATH": "/usr/lib/" + sysconfig.get_config_var("MULTIARCH")}
    loaded = re.findall(r"=> (\S+)", run("ldd", command, **system))
    assert all(path.startswith(("/usr/lib/", "/lib/")) for path in loaded)
    run(command, "generate", "mwis", "graphs", LD_BIND_NOW="1", **system)
    assert "100 instances" in run(command, "tune", "mwis", "graphs", **system)


@pytest.mark.skipif(not shutil.which("gcc-12"), reason="there is no old compiler")
def test_an_old_compiler_is_refused_in_one_line(tmp_path):
    configure = ["cmake", "-S", ROOT, "-B", tmp_path, "-DCMAKE_C_COMPILER=gcc-12"]
    done = subprocess.run(configure, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.search(r"certune needs GCC 16 or Clang 22, not GNU 12.*CC=", done.stderr)
