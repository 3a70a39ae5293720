"""Calls a function in processes that can be ended. They are forked, so any function will do."""

import contextlib
import math
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any

_POLL_SECONDS = 0.05


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


def _serve(function: Callable[..., float], pipe: Connection, parent: int) -> None:
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    while True:
        arguments = pipe.recv()
        try:
            pipe.send(function(*arguments))
        except BaseException as failure:
            try:
                pipe.send(failure)
            except Exception:
                pipe.send(RuntimeError(repr(failure)))


class _Worker:
    """It leads a process group, so that whatever it starts ends with it."""

    def __init__(self, function: Callable[..., float]) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        parent = os.getpid()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setpgid(0, 0)
                _serve(function, far_end, parent)
            finally:
                os._exit(1)
        with contextlib.suppress(OSError):
            os.setpgid(self.pid, self.pid)
        far_end.close()

    def end(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        self.pipe.close()


class Workers:
    """One process for each thread that calls at once."""

    def __init__(self, function: Callable[..., float], stopped: Callable[[], bool]) -> None:
        self._function, self._stopped = function, stopped
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        # A child that is forked from one of OpenMP's threads could not use OpenMP itself.
        self._forker = ThreadPoolExecutor(1)

    def call(self, seconds: float, *arguments: Any) -> float | None:
        """None if the time ran out, and NaN if the process died. Raises what the function does."""
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = self._forker.submit(_Worker, self._function).result()
        end = time.monotonic() + seconds
        try:
            worker.pipe.send(arguments)
            while not worker.pipe.poll(min(_POLL_SECONDS, max(end - time.monotonic(), 0))):
                if time.monotonic() >= end or self._stopped():
                    worker.end()
                    return None
            answer: float | BaseException = worker.pipe.recv()
        except (EOFError, OSError):
            worker.end()
            return math.nan
        self._idle.put(worker)
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().end()
        self._forker.shutdown()
