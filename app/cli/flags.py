"""Every command's flags. They import none of the code that runs it."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any, TypeAlias

from ... import __version__
from ...engine.bots import STRATEGIES
from ...engine.options import ALL_CHOICES
from ...engine.rules.board import PLAYER_COUNTS, ROUND_COUNTS
from ...generator.order import PARTS
from ...templates.built_in import BOARD_NAMES
from ...templates.geometry import PAPERS
from ...templates.markers import LAYOUTS
from ...templates.words import LANGUAGES, Words

Commands: TypeAlias = "argparse._SubParsersAction[Any]"

DEFAULT_PORT = 8765


class Command:
    def __init__(self, group: Commands, words: Words, name: str, runs: str, example: str) -> None:
        self._words = words
        about = words(f"help.{runs.rpartition('.')[2]}")
        self.parser = group.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"{words('help.example')}\n  farmster {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # or a later flag could break a script
        )
        self.parser.set_defaults(runs=runs)

    def flag(self, *names: str, about: str | None = None, **settings: Any) -> Command:
        key = about or names[-1].strip("-")
        options = ", ".join(f"{option}={_listed(values)}" for option, values in ALL_CHOICES.items())
        text = self._words(key if "." in key else f"help.flag_{key}", options=options, boards=BOARD_NAMES)
        if settings.get("default") not in (None, [], False):
            text += " " + self._words("help.default", value=settings["default"])
        self.parser.add_argument(*names, help=text, **settings)
        return self

    def language(self) -> Command:
        return self.flag("--lang", choices=LANGUAGES)

    def board(self) -> Command:
        return self.flag("--board", metavar="FILE.toml")

    def rules(self) -> Command:
        return self.flag("--rule", action="append", default=[], metavar="OPTION=VALUE")

    def players(self, default: int | None = 4) -> Command:
        return self.flag(
            "--players", about="players" if default else "expected", type=int, choices=PLAYER_COUNTS, default=default
        )

    def paper(self) -> Command:
        return self.flag("--paper", type=str.lower, choices=PAPERS, default="a4")

    def outputs(self) -> Command:
        self.flag("--json", action="store_true").flag("--report", type=Path, metavar="FILE.html")
        return self.flag("--csv", type=Path, metavar="FILE").language()

    def refereeing(self) -> Command:
        self.outputs().flag("-o", "--output", about="save", type=Path, metavar="FILE.json")
        return self.board().players(None).rules().faults().flag("--review", action="store_true")

    def faults(self) -> Command:
        return self.flag("--faults", choices=("ask", "strike", "allow"), default="ask")


def _listed(values: tuple[str, ...]) -> str:
    are_numbers = all(value.isdecimal() for value in values)
    return f"{min(values, key=int)}..{max(values, key=int)}" if are_numbers else "|".join(values)


def build_parser(words: Words) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "farmster",
        description=words("help.farmster"),
        epilog=words("help.first_steps"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"farmster {__version__}")
    parser.set_defaults(runs=None, helps=parser)
    commands = parser.add_subparsers(metavar="COMMAND")
    for add_commands in (_add_printing, _add_scoring, _add_serving, _add_designing):
        add_commands(commands, words)
    return parser


def _add_printing(commands: Commands, words: Words) -> None:
    kit = Command(commands, words, "print", "boards.print_kit", "print --players 3 --lang en --names Ana Bo Cy")
    kit.flag("-o", "--output", about="pdf", type=Path, default=Path("farmster-kit.pdf"), metavar="FILE.pdf").players()
    kit.flag("--lang", about="kit_lang", choices=(*LANGUAGES, "both"), default="both").paper()
    kit.flag(
        "--ink", type=lambda ink: "colour" if ink == "color" else ink, choices=("colour", "mono"), default="colour"
    )
    kit.flag("--names", nargs="+", action="extend", default=[], metavar="NAME").board().rules()
    kit.flag("--tables", about="printing.flag_tables", type=int, metavar="N")
    kit.flag("--scorer-url", about="printing.flag_scorer_url", metavar="URL")
    kit.flag("--only", about="printing.flag_only", type=str.lower, choices=PARTS)

    layout = Command(commands, words, "layout", "boards.layout", "layout --sheet tracker --players 3")
    layout.flag("--sheet", choices=("board", "tracker"), default="board").players().paper().board()
    layout.flag("--json", about="always_json", action="store_true")

    for command in (kit, layout):
        command.flag("--dice", about="printing.flag_dice", type=str.lower, choices=LAYOUTS, default="tray")
        command.flag("--rounds", about="printing.flag_rounds", type=int, choices=ROUND_COUNTS)


def _add_scoring(commands: Commands, words: Words) -> None:
    demo = Command(commands, words, "demo", "demo.demo", "demo -o my-demo")
    demo.flag("-o", "--output", about="folder", type=Path, default=Path("farmster-demo"), metavar="DIR").language()

    scan = Command(commands, words, "scan", "scoring.scan", "scan photos --report report.html")
    scan.flag("paths", nargs="+", metavar="PATH").refereeing()
    scan.flag("--reader", choices=("cnn", "tesseract"), default="cnn").flag("--debug", type=Path, metavar="DIR")

    score = Command(commands, words, "score", "scoring.score", "score result.json --rule pine_dice=pair")
    score.flag("game", metavar="GAME.json").refereeing()


def _add_serving(commands: Commands, words: Words) -> None:
    serve = Command(commands, words, "serve", "serving.serve", "serve --lan")
    serve.flag("--port", type=int, default=DEFAULT_PORT, metavar="N").flag("--lan", action="store_true")
    serve.flag("--address", metavar="IP")
    serve.flag("--data", type=Path, metavar="DIR").language()


def _add_designing(commands: Commands, words: Words) -> None:
    board = Command(commands, words, "board", "boards.board", "board new farm.toml").parser
    board.set_defaults(runs=None, helps=board)
    tools = board.add_subparsers(metavar="TOOL")

    new = Command(tools, words, "new", "boards.new", "board new farm.toml --from kids")
    new.flag("file", about="new_file", nargs="?", type=Path, default=Path("board.toml"), metavar="FILE.toml")
    new.flag("--from", dest="model", choices=BOARD_NAMES, default="default").language()

    check = Command(tools, words, "check", "boards.check", "board check farm.toml --preview farm.png")
    check.flag("file", about="board", metavar="FILE.toml").flag("--preview", type=Path, metavar="FILE.png").language()

    simulate = Command(tools, words, "simulate", "studies.simulate", "board simulate farm.toml --report balance.html")
    simulate.flag("file", about="board", nargs="?", metavar="FILE.toml")
    simulate.flag("other", about="study.flag_other", nargs="?", metavar="OTHER.toml").players().rules()
    simulate.flag("--versus", about="study.flag_versus", action="append", default=[], metavar="OPTION=VALUE")
    simulate.flag("--games", type=int, default=200, metavar="N").flag("--seed", type=int, default=1, metavar="N")
    simulate.flag("--strategy", nargs="+", action="extend", choices=STRATEGIES).outputs()

    playtest = Command(commands, words, "playtest", "studies.playtest", "playtest playtests --report playtests.html")
    playtest.flag("folder", about="playtest.flag_folder", type=Path, metavar="DIR")
    playtest.flag("--board", about="playtest_board", metavar="FILE.toml")
    playtest.flag("--review", about="playtest.flag_review", action="store_true").faults()
    playtest.flag("--games", about="bot_games", type=int, default=100, metavar="N").outputs()
