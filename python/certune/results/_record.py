"""A JSON object as a typed object."""

import dataclasses
import functools
import keyword
import typing
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

R = TypeVar("R", bound="Record")


def _attribute(key: str) -> str:
    return f"{key}_" if keyword.iskeyword(key) else key


def _declared(kind: type) -> dict[str, Any]:
    """The type of each field."""
    hints = typing.get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


declared: Callable[[type], dict[str, Any]] = functools.cache(_declared)


def _convert(kind: Any, value: Any) -> Any:
    """Takes the first of a union's types that suits the value. A list that is left out is empty."""
    if value is None:
        return [] if typing.get_origin(kind) is list else None
    for option in (kind, *typing.get_args(kind)):
        if isinstance(value, list) and typing.get_origin(option) is list:
            (inner,) = typing.get_args(option)
            return [_convert(inner, item) for item in value] if _is_record(inner) else value
        if isinstance(value, dict) and _is_record(option):
            return option.from_json(value)
    return value


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and not typing.get_origin(kind) and issubclass(kind, Record)


def _untyped(value: Any) -> Any:
    if isinstance(value, list):
        return [_untyped(item) for item in value]
    return Record.from_json(value) if isinstance(value, dict) else value


@dataclasses.dataclass(frozen=True, repr=False)
class Record:
    """Each key is an attribute, with `_` after a word of Python's such as `from`; `[key]` gives the
    plain JSON. A key that the answer lacks is None.

    A subclass is a frozen dataclass. `shown` names the attributes of its `repr`, by default all.
    """

    _shown: ClassVar[list[str] | None] = None
    json: dict[str, Any] = dataclasses.field(compare=False)

    def __init_subclass__(cls, shown: str | None = None) -> None:
        cls._shown = None if shown is None else shown.split()
        dataclasses.dataclass(cls, frozen=True, repr=False)

    @classmethod
    def from_json(cls: type[R], members: Mapping[str, Any], **own: Any) -> R:
        fields = {
            name: _convert(kind, members.get(name.rstrip("_")))
            for name, kind in declared(cls).items()
        }
        return cls(**{**fields, "json": members, **own})

    def __getitem__(self, key: str) -> Any:
        return self.json[key]

    def __repr__(self) -> str:
        names = self._shown or [_attribute(key) for key in self.json]
        listed = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({listed})"

    # Hidden from type checkers, so that they catch a typo.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            members = vars(self).get("json", {})
            if (key := name.removesuffix("_")) in members:
                return _untyped(members[key])
            raise AttributeError(
                f"{type(self).__name__} has no attribute {name!r}", name=name, obj=self
            )
