"""From the arguments to their command, and from whatever stops it to a message and an exit status."""

import re
import warnings
from collections.abc import Sequence
from importlib import import_module

from ...engine.messages import InputError
from ...templates.words import Words
from . import INTERRUPTED, UNUSABLE, VERIFIED
from .console import as_typed, prepare_streams, show, tell, user_language
from .flags import build_parser


def dispatch(arguments: Sequence[str]) -> int:
    warnings.filterwarnings("ignore", module="PIL")  # about metadata that is not used
    prepare_streams()
    arguments = as_typed(arguments)
    # Before parsing, so that the help is in that language too.
    asked = re.findall(r"--lang[ =](ko|en)\b", " ".join(arguments))
    words = Words(asked[-1] if asked else user_language())
    try:
        status = _run(arguments, words)
        show(end="")  # flushes what argparse printed
    except InputError as error:
        tell("\n".join(words.explain(error)))
        status = UNUSABLE
    except MemoryError:
        tell(words("cli.out_of_memory"))
        status = UNUSABLE
    except KeyboardInterrupt:
        status = INTERRUPTED
    return status


def _run(arguments: Sequence[str], words: Words) -> int:
    try:
        parsed = build_parser(words).parse_args(arguments)
    except SystemExit as stop:  # after the help, the version or a usage error
        return UNUSABLE if stop.code else VERIFIED
    if parsed.runs is None:
        parsed.helps.print_help()
        return VERIFIED
    module, _, function = parsed.runs.partition(".")
    return int(getattr(import_module(f".{module}", __package__), function)(parsed, words))
