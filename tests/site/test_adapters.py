"""The browser runs the project's own source, so all that it asks of a compiled package must have a stand-in."""

import ast
import inspect
import sys
from importlib import import_module
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image

from farmster.app.site.adapters import cv2 as adapter
from scripts.site_build import packages, parts

STAND_INS = {name: import_module(f"farmster.app.site.adapters.{name}") for name in ("cv2", "zxingcpp")}
SOURCES = {name: source for name, source in parts.project_sources().items() if name.endswith(".py")}
del SOURCES["farmster/scanner/debug.py"]  # it draws only for `scan --debug`


def lacking(source):
    """Each `cv2.…` or `zxingcpp.…` that the stand-in has no name for, or would not take the arguments of."""
    tree = ast.parse(source)
    calls = {node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.partition(".")[0] in STAND_INS:
            yield f"{ast.unparse(node)} hides its uses from this test"
        package, *names = ast.unparse(node).split(".") if isinstance(node, ast.Attribute) else [None]
        if package not in STAND_INS or not all(map(str.isidentifier, names)):
            continue
        try:
            found = STAND_INS[package]
            for name in names:
                found = getattr(found, name)
            if (call := calls.get(node)) and (call.args or call.keywords):
                inspect.signature(found).bind(*call.args, **{keyword.arg: None for keyword in call.keywords})
        except (AttributeError, TypeError):
            yield ast.unparse(calls.get(node, node))


def test_every_opencv_and_zxing_call_has_a_stand_in():
    assert {name: gaps for name, source in SOURCES.items() if (gaps := [*lacking(source)])} == {}


@pytest.mark.parametrize(
    "source",
    [
        "cv2.inpaint(a, b, 3, 1)",
        "cv2.blur(a, b, anchor=c)",
        "cv2.INTER_LANCZOS4",
        "cv2.aruco.Board",
        "from cv2 import blur",
    ],
)
def test_a_new_call_would_be_noticed(source):
    assert len([*lacking(source)]) == 1


def test_the_constants_are_opencvs():
    for ours, theirs in ((adapter, cv2), (adapter.aruco, cv2.aruco)):
        numbers = {name: value for name, value in vars(ours).items() if isinstance(value, int) and name[0] != "_"}
        assert numbers and numbers == {name: getattr(theirs, name) for name in numbers}


def test_whatever_is_imported_at_the_top_of_a_module_is_on_the_site():
    def imported(source):
        for node in ast.parse(source).body:
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]

    there = {*sys.stdlib_module_names, *packages.pinned(), *STAND_INS} - {"multiprocessing"}
    assert {name: gaps for name, source in SOURCES.items() if (gaps := set(imported(source)) - there)} == {}


@pytest.mark.parametrize("shape", [(5, 7), (5, 7, 3)])
def test_pillow_reads_our_png_as_it_reads_opencvs(shape):
    picture = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    ours, theirs = (Image.open(BytesIO(each.imencode(".png", picture)[1].tobytes())) for each in (adapter, cv2))
    assert np.array_equal(ours, theirs)
