"""Runs libFuzzer on each parser. Inputs that break one are left in build/fuzz/work/NAME."""

import argparse
import bz2
import gzip
import io
import lzma
import os
import re
import shutil
import subprocess
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
BUILD = TESTS.parent / "build"
SAMPLES = TESTS / "samples"


def archives(folder):
    graph = (SAMPLES / "metis/weighted.graph").read_bytes()
    tar, zipped = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in (
            ("a.graph", graph),
            ("README", b"Hello"),
            ("b.xz", lzma.compress(graph)),
        ):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("ü/a.graph"), graph)
        archive.writestr(zipfile.ZipInfo("b.bz2"), bz2.compress(graph), zipfile.ZIP_DEFLATED)
    (folder / "tar").write_bytes(tar.getvalue()[:4096])
    (folder / "tgz").write_bytes(gzip.compress(tar.getvalue(), mtime=0))
    (folder / "zip").write_bytes(zipped.getvalue())


def certune(*words):
    subprocess.run([BUILD / "certune", *words], cwd=SAMPLES, check=True, capture_output=True)


def models(folder):
    certune("fit", "table/classes.csv", "--target=y", "--model", folder / "classes")
    certune("fit", "table/numbers.csv", "--target=y", "--model", folder / "numbers")
    certune("fit", "libsvm/two-classes.txt", "--solver=gd", "--model", folder / "sparse")


def curves(folder):
    certune("tune", "mwis", "metis", "--score=share", "--max-size=9", "--save", folder / "share")
    certune("tune", "knapsack", "knapsack", "--shard=1/2", "--save", folder / "shard")
    certune("tune", "savings", "savings", "--over=mu=0:1:1", "--save", folder / "knob")


MADE_SEEDS = {"archive": archives, "model": models, "curves": curves}
TARGETS = sorted([*(folder.name for folder in SAMPLES.iterdir()), *MADE_SEEDS])


def fuzz(name, limit, keeps_corpus):
    work = BUILD / "fuzz/work" / name
    seeds, corpus = work / "seeds", work / ("corpus" if keeps_corpus else "seeds")
    shutil.rmtree(seeds, ignore_errors=True)
    seeds.mkdir(parents=True)
    corpus.mkdir(exist_ok=True)
    shutil.copytree(SAMPLES, work / "samples", dirs_exist_ok=True)
    if name in MADE_SEEDS:
        MADE_SEEDS[name](seeds)
    else:
        shutil.copytree(SAMPLES / name, seeds, dirs_exist_ok=True)
    options = [
        "-max_len=4096",
        "-timeout=25",
        "-verbosity=0",
        "-print_final_stats=1",
        f"-dict={TESTS / 'fuzz/words.txt'}",
    ]
    done = subprocess.run(
        [BUILD / "fuzz/tests/fuzz", *limit, *options, corpus, seeds],
        cwd=work,
        env={**os.environ, "FUZZ_TARGET": name},
        capture_output=True,
        text=True,
        errors="replace",
    )
    runs = re.search(r"executed_units: (\d+)", done.stderr)
    print(f"{name}: {done.stderr if done.returncode else runs[1] + ' inputs'}", flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS)
    parser.add_argument(
        "--seconds", type=int, default=600, help="for each; 0 is a short seeded run"
    )
    given = parser.parse_args()
    limit = ["-seed=1", "-runs=5000"]
    if given.seconds:
        limit = [f"-max_total_time={given.seconds}", "-entropic_scale_per_exec_time=1"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda name: fuzz(name, limit, given.seconds > 0), given.targets))
    print(f"fuzz: {sum(passed)} passed, {len(passed) - sum(passed)} failed")
    return not all(passed)


if __name__ == "__main__":
    raise SystemExit(main())
