import pytest

from farmster.app.web.app import create_app
from support import photos

END = b"--x--\r\n"


def part(name, content, file_name=None):
    named = b"" if file_name is None else b'; filename="%s"' % file_name
    return b'--x\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n' % (name, named, content)


@pytest.fixture
def scan(tmp_path):
    client = create_app(tmp_path).test_client()
    return lambda body, query="", **more: client.post(
        f"/api/scan{query}", data=body, content_type="multipart/form-data; boundary=x", **more
    )


def test_it_takes_players_rules_and_any_file_name_and_saves_nothing(scan, tmp_path):
    files = part(b"photos", photos.photo(1), "민지.jpg".encode()) + part(
        b"photos", photos.photo(2), "../ÿ.jpg".encode()
    )
    settings = part(b"players", b"3") + part(b"rule", b"diagonals=yes") + part(b"pine_gaps", b"yes")
    response = scan(files + settings + END, "?majority_tie=none")
    result = response.json
    assert (response.status_code, result["expected_players"], result["complete"]) == (200, 3, False)
    assert [player["source"] for player in result["players"]] == ["민지.jpg", "ÿ.jpg"]
    assert [result["rules"][option] for option in ("diagonals", "pine_gaps", "majority_tie")] == ["yes", "yes", "none"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (END, 422, "No photo was given"),
        (b"", 422, "No photo was given"),
        (part(b"photos", b"cat", b"a.jpg") + END, 422, "not a picture"),
        (part(b"photos", b"cat" * 99, b"a.jpg")[:-50], 422, "cut short"),
        (part(b"photos", b"cat" * 99, "민지.jpg".encode("cp949")) + END, 422, "not in UTF-8"),
        (part(b"photo", b"cat", b"a.jpg") + END, 422, 'named "photo"'),
        (part(b"photos", b"a.jpg") + END, 422, "photos=@FILE"),
        (part(b"photos", b"c", b"a.jpg") * 1001 + END, 413, "more than 1000 parts"),
        (part(b"photos", b"c", b"a.jpg") + part(b"players", b"9") + END, 400, "2, 3, 4"),
        (part(b"photos", b"c", b"a.jpg") + part(b"rule", b"pine=pair") + END, 400, '"pine"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_true_cause(scan, body, status, cause):
    response = scan(body)
    assert response.status_code == status and cause in response.json["errors"][0]["message"]


def test_an_upload_over_the_cap_gets_a_clear_413(scan):
    response = scan(END, environ_overrides={"CONTENT_LENGTH": str(201 * 2**20)})
    assert response.status_code == 413 and "200 MB" in response.json["errors"][0]["message"]
