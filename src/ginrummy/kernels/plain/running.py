"""Kernels are ordinary functions here, and need no preparing."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    return function


def warm_up(use_kernels: Callable[[], object]) -> None:
    """There is nothing to compile, so nothing is called."""
