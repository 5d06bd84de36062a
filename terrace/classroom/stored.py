"""Frozen dataclasses to and from the JSON that the models hold."""

from functools import cache
from typing import Any, TypeVar

Value = TypeVar("Value")


def _make_adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # Late, as the command `lesson` stores nothing.

    return TypeAdapter(kind)


_adapter: Any = cache(_make_adapter)


def to_json(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


def from_json(kind: type[Value], data: Any) -> Value:
    return _adapter(kind).validate_python(data)
