"""A progress bar for a terminal or a notebook."""

import math
import sys
import time
from typing import Any

from ._native import Progress

_QUIET_SECONDS = 0.5  # a short job shows nothing
_WIDTH = 30


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def is_watched() -> bool:
    return _in_notebook() or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


def _words(progress: Progress) -> str:
    left = progress.seconds_left
    if not math.isfinite(left):
        return f"{progress.done} done"
    amount = f"{math.ceil(left / 60)} min" if left > 120 else f"{math.ceil(left)} s"
    return f"{progress.done} done, about {amount} left"


class Bar:
    """The library's threads `note` their progress, and the caller's thread draws it."""

    def __init__(self) -> None:
        self._latest: Progress | None = None
        self._from = time.monotonic() + _QUIET_SECONDS
        self._drawn = False
        self._display: Any = None

    def note(self, progress: Any, _user: int) -> None:
        self._latest = Progress.from_buffer_copy(progress.contents)

    def draw(self) -> None:
        if time.monotonic() < self._from or not self._latest:
            return
        latest, self._latest = self._latest, None
        fraction = min(latest.fraction, 1) if latest.fraction > 0 else 0
        line = f"[{'#' * math.ceil(fraction * _WIDTH):.<{_WIDTH}}] {_words(latest)}"
        self._show(line, f'<progress value="{fraction:.3f}"></progress> {_words(latest)}')
        self._drawn = True

    def clear(self) -> None:
        if self._drawn:
            self._show("", "")

    def _show(self, line: str, html: str) -> None:
        if not _in_notebook():
            print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)
            return
        forms = {"text/plain": line, "text/html": html}
        if self._display:
            self._display.update(forms, raw=True)
        else:
            self._display = sys.modules["IPython"].display.display(forms, raw=True, display_id=True)
