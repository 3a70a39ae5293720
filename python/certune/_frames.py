"""Data frames on their way to a model, with their names and types kept."""

from collections.abc import Collection, Sequence
from typing import Any

from ._job import InputError


def is_frame(rows: Any) -> bool:
    return hasattr(rows, "to_csv") and hasattr(rows, "columns")


def is_table(rows: Any) -> bool:
    """Whether it is a frame that a matrix of numbers could not stand for."""
    return is_frame(rows) and any(kind.kind not in "biuf" for kind in rows.dtypes)


def names_of(frame: Any) -> list[str]:
    return [str(name) for name in frame.columns]


def categoricals(frame: Any) -> list[str]:
    return [str(name) for name, kind in frame.dtypes.items() if kind.name == "category"]


def _as_category(value: object) -> str:
    """A missing value turns a column's 7 into 7.0, which must be the same category."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def for_csv(frame: Any, categories: Collection[str]) -> Any:
    """The frame with the cells respelt that its CSV file would get wrong."""
    frame = frame.copy(deep=False)
    for place, (name, column) in enumerate(list(frame.items())):
        if str(name) in categories:
            frame.isetitem(place, column.astype(object).map(_as_category, na_action="ignore"))
        elif column.dtype.kind == "m":
            frame.isetitem(place, column.dt.total_seconds())
    return frame


def in_order(rows: Any, names: Sequence[str] | None) -> Any:
    """A frame's columns of those names. Anything else is taken by position."""
    if not names or not is_frame(rows) or names_of(rows) == names:
        return rows
    places = {name: place for place, name in enumerate(names_of(rows))}
    if len(places) < len(rows.columns) or len(set(names)) < len(names):
        raise InputError("two columns have one name, so they cannot be matched by name")
    lacking = [name for name in names if name not in places]
    if not lacking:
        return rows.iloc[:, [places[name] for name in names]]
    if lacking == [str(place) for place in range(len(names))]:
        return rows  # the fitted frame had no names of its own
    raise InputError(f"the model needs the column {lacking[0]!r}")
