"""Carries a call to OpenCV.js, which has its own memory and fills in outputs instead of returning them.

A photo takes over a thousand calls, so each crosses as one JSON text, with its arrays given by their addresses.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from ...browser import browser

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

OUTPUT = "output"
NO_ARRAY = np.zeros((0, 0), np.uint8)
CENTRE = {"x": -1, "y": -1}
_TYPES = tuple(map(np.dtype, ("u1", "i1", "u2", "i2", "i4", "f4", "f8")))  # by OpenCV's depth


@cache
def opencv() -> Any:
    return browser().opencv


def call(name: str, *arguments: object, on: object = None) -> list[Any]:
    """Calls an OpenCV.js function, and returns its result and an array for each OUTPUT.

    `on` is an OpenCV object that goes first.
    """
    held = [np.ascontiguousarray(each) if isinstance(each, np.ndarray) else each for each in arguments]
    try:
        results = json.loads(_run()(name, _AS_JSON(held), on))
    except Exception as error:
        if "Insufficient memory" in str(error):
            raise MemoryError from error
        raise
    return [_array(*result["mat"]) if isinstance(result, dict) else result for result in results]


def output(name: str, *arguments: object, on: object = None) -> Array:
    made: Array = call(name, *arguments, on=on)[1]
    return made


def size(pair: Sequence[int] | None) -> dict[str, int]:
    width, height = pair or (0, 0)
    return {"width": width, "height": height}


@cache
def _run() -> Any:
    return opencv().run


@cache
def _copy_out() -> Any:
    return opencv().copyOut


def _described(value: Array | np.generic) -> object:
    if isinstance(value, np.generic):
        return value.item()
    return {"array": (address(value), _TYPES.index(value.dtype), *value.shape)}


_AS_JSON = json.JSONEncoder(default=_described, check_circular=False).encode


def address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


def _array(mat: int, depth: int, rows: int, columns: int, channels: int) -> Array | None:
    if not rows:
        return None
    made = np.empty((rows, columns, channels) if channels > 1 else (rows, columns), _TYPES[depth])
    _copy_out()(mat, address(made))
    return made
