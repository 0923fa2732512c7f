"""Sorting markers into printouts, mostly without pictures."""

import cv2
import numpy as np
import pytest

from farmster.scanner.locate import markers
from farmster.scanner.locate.markers import Marker, sorted_into_printouts
from farmster.templates.markers import DICTIONARY, TABLES, Kind, PrintoutId

SEAT = PrintoutId(Kind.DEFAULT_BOARD, 1)
LAST_LINE = [150 + 41 * spot + (40 + 40 * spot) % 41 for spot in range(10)]


def seen(printout, right=0, down=0, spots=range(10)):
    markers = list(printout.markers.items())
    return [Marker(markers[spot][0], np.float32(markers[spot][1].moved(right, down).corners) * 5) for spot in spots]


def found(*groups):
    return [
        (each.printout, len(each.markers)) for each in sorted_into_printouts([m for group in groups for m in group])
    ]


def test_any_three_markers_give_the_table():
    rng = np.random.default_rng(0)
    for table in TABLES:
        printout = PrintoutId(Kind.CUSTOM_BOARD, 1 + table % 4, 1 + table % 2, table)
        assert found(seen(printout, spots=rng.choice(10, 3, replace=False))) == [(printout, 3)]


def test_a_misread_marker_is_outvoted():
    ours, other = SEAT._replace(table=7), SEAT._replace(table=8)
    assert found(seen(ours, spots=range(1, 10)), seen(other, spots=[0])) == [(ours, 9)]


def test_sheets_in_one_photo_are_told_apart_even_where_they_share_an_id():
    first = SEAT._replace(table=3)
    sharing = (
        each for table in TABLES if (each := SEAT._replace(number=2, table=table)).markers.keys() & first.markers
    )
    printouts = [first, next(sharing), first, SEAT]
    groups = [seen(each, 300 * (index % 2), 220 * (index // 2)) for index, each in enumerate(printouts)]
    assert found(*groups) == [(each, 10) for each in printouts]


def test_a_curled_corner_keeps_its_marker():
    written = SEAT._replace(layout=2)
    assert found(seen(written, spots=range(1, 10)), seen(written, -8, -20, [0])) == [(written, 10)]


def test_the_corners_of_three_neighbours_make_up_no_printout():
    ours, *others = (SEAT._replace(number=seat, table=5) for seat in (1, 2, 3, 4))
    corners = [seen(others[0], 300, 0, [0]), seen(others[1], 0, 220, [1]), seen(others[2], -300, 0, [5])]
    assert found(seen(ours), *corners) == [(ours, 10)]


def test_two_markers_say_which_sheet_peeps_in():
    ours, other = SEAT._replace(table=5), SEAT._replace(number=2, table=6)
    assert found(seen(ours), seen(other, 300, 0, [0, 3])) == [(ours, 10), (other, 2)]


@pytest.mark.parametrize("ids", [range(560, 570), LAST_LINE], ids=["free ids", "a free line"])
def test_a_later_versions_sheet_is_not_taken_for_one_of_ours(ids):
    assert found([Marker(id_, marker.corners) for id_, marker in zip(ids, seen(SEAT), strict=True)]) == [(None, 10)]


def test_three_wrong_bits_are_mended_whatever_opencv_says_of_its_dictionary(monkeypatch):
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    dictionary.maxCorrectionBits = 0  # as in OpenCV 4.10
    monkeypatch.setattr(cv2.aruco, "getPredefinedDictionary", lambda _: dictionary)
    monkeypatch.setattr(markers, "_detector", markers._detector.__wrapped__)
    bits = dictionary.generateImageMarker(17, 8)
    bits[[2, 3, 5], [2, 4, 3]] ^= 255
    picture = np.pad(bits.repeat(10, 0).repeat(10, 1), 200, constant_values=255)
    assert [marker.id for marker in next(markers.detection_passes(picture))] == [17]
