"""Pages as PNG: a kit's preview, and a result to share."""

from dataclasses import replace

from ...engine.labels import MAX_NAME_LENGTH, shown_time
from ...engine.verdict.referee import PlayerVerdict, Verdict
from ...generator.fonts import printable
from ...generator.result_card import Standing, result_card
from ...scanner.io.pdf import page_bitmap
from ...templates.words import Words
from . import sentences


def page_png(pdf: bytes, index: int = 0, width: int = 1400) -> bytes:
    import cv2

    return cv2.imencode(".png", page_bitmap(pdf, index, width).pixels()[..., 2::-1])[1].tobytes()


def result_png(words: Words, verdict: Verdict) -> bytes:
    return page_png(result_pdf(words, verdict))


def result_pdf(words: Words, verdict: Verdict) -> bytes:
    def standing(place: int, player: PlayerVerdict) -> Standing:
        has_won = player.sheet.seat in verdict.winners
        return Standing(
            place, sentences.player_name(words, player.sheet), sentences.status(words, player), player.score, has_won
        )

    verdict = verdict._replace(players=tuple(map(_with_a_printable_name, verdict.players)))
    game = verdict.game
    table = words("terms.table", table=game.table) if game.table else ""
    about = (
        words("terms.farmster"),
        printable(game.title or ""),
        table,
        printable(shown_time(game.played_at, with_time=False))[:MAX_NAME_LENGTH],
    )
    standings = [standing(*ranked) for ranked in sentences.ranking(verdict)]
    headline, small_print = sentences.headline(words, verdict), " ".join(sentences.caveats(words, verdict))
    return result_card(words.lang, " · ".join(filter(None, about)), headline, standings, small_print)


def _with_a_printable_name(player: PlayerVerdict) -> PlayerVerdict:
    """Drops what no font has from a player's name. Someone whose name is only an emoji goes by their seat."""
    return player._replace(sheet=replace(player.sheet, name=printable(player.sheet.name or "") or None))
