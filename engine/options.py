"""Rule options: the points where the designer's rules can be read two ways."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args, get_type_hints

from .messages import ErrorCode, InputError, check_choice, excerpt, refusal, unknown_key


class Options(NamedTuple):
    """Each option's default is its first value. Printed QR codes count on both orders, so only ever append."""

    pine_dice: Literal["sum", "pair"] = "sum"
    diagonals: Literal["no", "yes"] = "no"
    corn_match: Literal["all", "any"] = "all"
    pine_gaps: Literal["no", "yes"] = "no"
    majority_tie: Literal["all", "none"] = "all"
    tray: Literal["any", "corners", "board"] = "any"
    pairs: Literal["any", "touching"] = "any"
    majority_points: Literal["3", "0", "1", "2", "4", "5", "6", "7", "8", "9"] = "3"

    def overridden(self, settings: Mapping[str, object]) -> Options:
        checked: dict[str, Any] = dict(checked_setting(name, value) for name, value in settings.items())
        return self._replace(**checked)

    @property
    def house_rules(self) -> dict[str, str]:
        """Returns the settings that are not the default."""
        return {name: value for name, value in self._asdict().items() if value != ALL_CHOICES[name][0]}

    @property
    def needs_format_2(self) -> bool:
        return any(name not in CHOICES for name in self.house_rules)

    @property
    def places_matter(self) -> bool:
        """Says whether it makes a difference which square of the tray a die lies on."""
        return (self.tray, self.pairs) != ("any", "any")

    @property
    def points_a_majority(self) -> int:
        return int(self.majority_points)

    def as_table(self) -> dict[str, str]:
        """Returns the options for storing.

        Format 2's options are left out at their defaults, so that a reader of format 1 takes it.
        """
        return {name: getattr(self, name) for name in CHOICES} | self.house_rules

    def one_step_away(self) -> Iterator[tuple[str, Options]]:
        """Yields each option that decides what is legal, with these options after changing only that one."""
        for name, value in self._asdict().items():
            for other in ALL_CHOICES[name]:
                if other != value and name != "majority_points":
                    yield name, self.overridden({name: other})


ALL_CHOICES: dict[str, tuple[str, ...]] = {name: get_args(values) for name, values in get_type_hints(Options).items()}
CHOICES = dict(list(ALL_CHOICES.items())[:5])  # those of format 1


def checked_setting(name: str, value: object) -> tuple[str, str]:
    option = name.strip().lower().replace("-", "_")
    if option not in ALL_CHOICES:
        raise InputError(ErrorCode.USAGE, unknown_key(name, ALL_CHOICES))
    choice = ("yes" if value else "no") if isinstance(value, bool) else str(value).strip().lower()
    check_choice(option, choice, tuple(sorted(ALL_CHOICES[option])))
    return option, choice


def rule_settings(flags: Sequence[str]) -> dict[str, str]:
    """Parses rule settings from texts such as `pine_dice=pair`."""
    if malformed := [flag for flag in flags if "=" not in flag]:
        raise refusal(ErrorCode.USAGE, "errors.rule_form", value=excerpt(malformed[0]))
    settings = dict(flag.split("=", 1) for flag in flags)
    Options().overridden(settings)
    return settings
