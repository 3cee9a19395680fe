"""Requests in, answers out: routes, and the guards in front of them."""

import sys
import types
import typing
from functools import cache
from typing import Any

if sys.version_info < (3, 12):
    import typing_extensions

    # Until then Pydantic reads only the TypedDict of `typing_extensions`, which `table` cannot
    # import. So each of the standard library's is described to it by a twin.

    @cache
    def _twin(shape: Any) -> Any:
        fields = {
            key: typing.NotRequired[kind] if key in shape.__optional_keys__ else kind
            for key, kind in shape.__annotations__.items()
        }
        body = {"__annotations__": fields, "__doc__": shape.__doc__, "__module__": shape.__module__}
        bases: list[Any] = [typing_extensions.TypedDict]
        if parameters := getattr(shape, "__parameters__", ()):
            bases.append(typing.Generic[parameters])  # type: ignore[index]
        return types.new_class(shape.__name__, tuple(bases), {}, lambda names: names.update(body))

    def _schema(shape: Any, source: Any, describe: Any) -> Any:
        twin, arguments = _twin(shape), typing.get_args(source)
        return describe(twin[arguments] if arguments else twin)

    class _Shape(typing.TypedDict):
        pass

    type(_Shape).__get_pydantic_core_schema__ = _schema  # type: ignore[attr-defined]
