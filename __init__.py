"""Farmster: print the kit, scan photos of the filled sheets, get the checked score.

The names in `__all__` are the whole public API. The subpackages are private, and change without notice.
"""

from typing import TYPE_CHECKING

__version__ = "1.3.0"
__all__ = [
    "DoubtResult",
    "ErrorResult",
    "FarmsterError",
    "Layout",
    "LayoutField",
    "PlayerResult",
    "QuestionResult",
    "Result",
    "ViolationResult",
    "layout",
    "print_kit",
    "scan",
    "score",
    "settle",
]

if TYPE_CHECKING:
    from .app.api import FarmsterError, layout, print_kit, scan, score, settle
    from .app.jobs import Layout, LayoutField
    from .engine.formats.schema import DoubtResult, ErrorResult, PlayerResult, QuestionResult, Result, ViolationResult


def __getattr__(name: str) -> object:
    # On first use, so that the command line imports only what its command needs.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .app import api, jobs
    from .engine.formats import schema

    return next(getattr(module, name) for module in (api, jobs, schema) if hasattr(module, name))


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
