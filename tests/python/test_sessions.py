"""The package in a terminal and in a notebook: progress and Ctrl-C."""

import _thread
import itertools
import os
import pty
import signal
import sys
import threading
import time

import certune
import numpy as np
import pytest
from jupyter_client import KernelManager

INSTANCES = list(np.random.default_rng(0).random((200, 5, 2)))
FEATURES = {"a": 1, "b": 0}
so_far = pytest.mark.filterwarnings("ignore:interrupted")


@pytest.fixture(autouse=True)
def _interruptible():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it


def interrupting(function, *at):
    """The function, which presses Ctrl-C in those of its calls."""
    calls = itertools.count()

    def wrapped(first, second):
        if next(calls) in at:
            _thread.interrupt_main()
            time.sleep(0.4)
        return function(first, second)

    return wrapped


def by_rule(rows, chooser):
    return rows[chooser.best(rows), 1]


def by_theta(rows, tracer):
    return rows[tracer.argmax(rows[:, 0], rows[:, 1]), 1]


def test_an_interrupt_gives_the_answer_so_far():
    with pytest.warns(RuntimeWarning, match="the answer so far") as warned:
        tuned = certune.tune(interrupting(by_theta, 300), INSTANCES)
    assert (tuned.limit, warned[0].filename) == ("interrupt", __file__)
    assert 0 < tuned.instances < 200


@so_far
def test_so_do_learn_solve_and_race():
    learnt = certune.learn(interrupting(by_rule, 500), INSTANCES, features=FEATURES)
    assert (learnt.limit, learnt.runs < 600) == ("interrupt", True)
    saved = certune.learn(pick := interrupting(by_rule), INSTANCES, features=FEATURES, runs=64)
    solved = certune.solve(interrupting(pick, 100), INSTANCES[:2], model=saved, tries=10**6)
    assert 1 < solved.instances[0].runs < 100
    raced = certune.race(interrupting(lambda c, rows: rows[0, c], 50), [0, 1], INSTANCES)
    assert (raced.limit, raced.runs < 60) == ("interrupt", True)


def test_with_no_answer_or_a_second_press_it_is_raised():
    with pytest.raises(KeyboardInterrupt):
        certune.solve(interrupting(by_theta, 3), INSTANCES)

    def twice(rows, tracer):
        for _ in range(2):
            _thread.interrupt_main()
            time.sleep(0.4)
        return by_theta(rows, tracer)

    calls = itertools.count()
    with pytest.raises(KeyboardInterrupt):
        certune.tune(lambda *both: (twice if next(calls) == 300 else by_theta)(*both), INSTANCES)


def test_it_ends_a_heuristic_that_loops_for_ever():
    def stuck(rows, chooser):
        while True:
            chooser.best(rows)

    with pytest.raises(KeyboardInterrupt):
        certune.learn(interrupting(stuck, 0), INSTANCES, features=FEATURES)


def test_other_threads_run_while_the_library_works(tmp_path):
    folder = certune.generate("savings", tmp_path, count=8, size=1500)
    threading.Timer(0.3, _thread.interrupt_main).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        certune.solve("savings", folder)
    assert time.monotonic() - start < 5


def slow(_instance, _tracer):
    time.sleep(0.01)
    return 1


def test_a_terminal_gets_a_bar_that_is_wiped(monkeypatch, capsys):
    certune.tune(slow, range(80), no_check=True)
    assert capsys.readouterr().err == ""
    near, far = pty.openpty()
    with open(far, "w") as terminal, open(near, "rb", 0) as screen:
        monkeypatch.setattr(sys, "stderr", terminal)
        certune.tune(slow, range(80), no_check=True, progress=False)
        print("|", end="", file=terminal)
        certune.tune(slow, range(80), no_check=True)
        print("end", file=terminal, flush=True)
        shown = b""
        while b"end" not in shown:
            shown += screen.read(9999)
    assert shown.startswith(b"|\r[#")
    assert b" done, about " in shown
    assert b"\r\033[Kend" in shown


def test_a_notebook_gets_a_bar_an_interrupt_and_the_page(tmp_path):
    cell = "import certune, time\ncertune.tune(lambda i, t: time.sleep(0.01) or 1, range(9999))"
    files = {"ip": str(tmp_path / "k"), "connection_file": str(tmp_path / "k.json")}
    kernel = KernelManager(transport="ipc", **files)
    kernel.start_kernel(env={**os.environ, "IPYTHONDIR": str(tmp_path)})
    client, pages = kernel.client(), []

    def take(message):
        if (page := message["content"].get("data", {}).get("text/html")) is not None:
            pages.append(page)
            if len(pages) == 1:
                kernel.interrupt_kernel()

    try:
        client.start_channels()
        client.wait_for_ready(120)
        reply = client.execute_interactive(cell, output_hook=take, timeout=120)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok"
    assert pages[0].startswith("<progress")
    assert pages[-2] == ""
    assert "The run was interrupted" in pages[-1]
