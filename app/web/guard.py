"""Who may talk to the app: this computer alone, or whoever has the token; and never another site's page."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, request

from ...engine.messages import ErrorCode, refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}
_WEEK_S = 7 * 24 * 3600


def guard(app: Flask, token: str | None) -> None:
    def is_token(offered: str | None) -> bool:
        return _same(offered, token)

    @app.before_request
    def admit() -> None:
        if not _is_our_address(request.headers.get("Host", ""), on_lan=token is not None) or _is_from_another_site():
            raise refusal(ErrorCode.FORBIDDEN, "web.other_site")
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        has_token = any(map(is_token, (request.args.get("token"), request.cookies.get(cookie_name()), bearer)))
        has_key = request.method in ("GET", "HEAD") and _same(request.args.get("key"), key_for(request.path, token))
        if token and not (has_token or has_key):
            raise refusal(ErrorCode.FORBIDDEN, "web.no_token")

    @app.after_request
    def seal(response: Response) -> Response:
        if token and is_token(request.args.get("token")) and response.status_code != 403:
            # It outlasts the browser, since the page takes the token out of its address.
            response.set_cookie(cookie_name(), token, max_age=_WEEK_S, httponly=True, samesite="Lax")
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def key_for(path: str, token: str | None) -> str | None:
    """Opens that one file, and nothing else. A messenger's browser hands a link to an app that lacks its cookies."""
    return hmac.new(token.encode(), path.encode("utf-8", "replace"), "sha256").hexdigest()[:32] if token else None


def cookie_name() -> str:
    return f"farmster-{request.environ['SERVER_PORT']}"  # cookies ignore ports, and two apps may run


def _same(offered: str | None, secret: str | None) -> bool:
    return bool(offered and secret and hmac.compare_digest(offered.encode("utf-8", "replace"), secret.encode()))


def _is_our_address(host: str, on_lan: bool) -> bool:
    """Says whether a request's host is ours: a number or `localhost`. Any other name could be a stranger's."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback or on_lan  # ip_address refuses other names
    except ValueError:
        return False


def _is_from_another_site() -> bool:
    origin = request.headers.get("Origin")
    if origin is not None and origin != f"http://{request.headers.get('Host')}":
        return True
    follows_a_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_a_link
