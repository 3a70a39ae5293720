"""Runs the command as a user would."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / os.environ.get("CERTUNE_BUILD", "build")
CERTUNE = BUILD / "certune"
SAMPLES = ROOT / "tests/samples"
SHARED = Path(os.environ.get("CERTUNE_DATA", ""))
DATA = SHARED / "data"
needs_data = pytest.mark.skipif("CERTUNE_DATA" not in os.environ, reason="CERTUNE_DATA is not set")


def words(*arguments):
    return [str(word) for word in (CERTUNE, *arguments)]


def run(*arguments, stdin=b"", megabytes=None, cpu_seconds=None, **options):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
        if cpu_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))

    done = subprocess.run(
        words(*arguments),
        input=stdin,
        capture_output=True,
        timeout=300,
        preexec_fn=cap if megabytes else None,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    return done


def text(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def with_json(arguments):
    place = arguments.index("--") if "--" in arguments else len(arguments)
    return [*arguments[:place], "--json", *arguments[place:]]


def result(*arguments, **options):
    """The JSON result, less its timing."""
    answer = json.loads(text(*with_json(arguments), **options))
    del answer["timings"]
    return answer


def refusal(*arguments, status=1, **options):
    """The message of a run that must fail with no partial answer."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    assert done.stderr.startswith("certune: ")
    assert "Sanitizer" not in done.stderr
    return done.stderr


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


SAVINGS_OF_TEXT = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no-last-newline": lambda text: text.rstrip("\n"),
    "empty-lines-at-the-end": lambda text: text + "\n \n\n",
    "tabs": lambda text: text.replace(" ", "\t"),
    "wide": lambda text: text.replace(" ", "   ").replace("\n", " \n"),
}
every_saving = pytest.mark.parametrize("save", SAVINGS_OF_TEXT.values(), ids=SAVINGS_OF_TEXT)
