"""Puts the site's files together. All but a few are named by their content, so two versions never mix."""

import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps

from farmster.app.site.scorer import PAGES
from farmster.app.web.app import create_app
from farmster.app.web.context import Host
from farmster.templates.palette import TONES
from farmster.templates.words import LANGUAGES, Words

from . import paper, parts
from .licences import LICENCES, licences
from .packages import Files
from .parts import digest

_COLOUR = TONES["neutral"].pale
_OWN_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("pages")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_SCRIPT_FOLDERS = ("web/static", "site/static", "site/worker")
_DRAWN_BY_THE_APP = ("kit.css", "icon.svg")


def site_files(url: str | None, kits: Files) -> Files:
    first_pages, page_files = _page()
    folder = f"page-{digest(page_files)}"
    packed = parts.parts()
    part_paths = {name: f"parts/{name}-{digest({name: packed[name]})}.bin" for name in packed}
    described = {name: {"url": path, "bytes": len(packed[name])} for name, path in part_paths.items()}
    build = {"url": url, "parts": described}
    build["appVersion"] = digest({name: packed[name] for name in ("python", "libraries", "farmster")})

    named = {f"{folder}/{name}": content for name, content in page_files.items()}
    fixed = {**kits, **paper.icons(), "manifest.webmanifest": _manifest(), LICENCES: licences()}
    index = _index(first_pages, folder, page_files, build)
    service_worker = page_files["site/worker/download.js"].replace(b"\nexport ", b"\n")  # Firefox's cannot be a module
    service_worker += (parts.ROOT / "app/site/service-worker.js").read_bytes()
    version = digest({"index": index.encode(), "service worker": service_worker, **fixed})
    offline = {
        "version": version,
        "named": [{"url": path, "bytes": len(content)} for path, content in named.items()],
        "fixed": [{"url": path, "bytes": len(content)} for path, content in fixed.items()],
        "parts": list(described.values()),
    }
    return {
        "index.html": f"{index}\n<!-- {version} -->\n".encode(),
        "service-worker.js": f"const BUILD = {json.dumps(offline)};\n".encode() + service_worker,
        **named,
        **fixed,
        **{path: packed[name] for name, path in part_paths.items()},
    }


def _page() -> tuple[dict[str, str], Files]:
    """The app's own first page in each language, and the files that it loads."""
    app = parts.ROOT / "app"
    paths = sorted(path for folder in _SCRIPT_FOLDERS for path in (app / folder).iterdir())
    files = {path.relative_to(app).as_posix(): path.read_bytes() for path in paths if path.suffix in (".js", ".css")}
    with TemporaryDirectory() as name:
        pages = Path(shutil.copytree(PAGES, Path(name, "pages")))
        for own in ("head", "banner"):
            text = _OWN_PAGES.get_template(f"{own}.html").render(colour=_COLOUR, languages=[*map(Words, LANGUAGES)])
            (pages / f"host_{own}.html").write_text(text, encoding="utf-8")
        client = create_app(Path(name, "data"), host=Host(served=False, pages=pages)).test_client()
        first_pages = {lang: client.get(f"/starting?lang={lang}").text for lang in LANGUAGES}
        return first_pages, files | {name: client.get(f"/{name}").data for name in _DRAWN_BY_THE_APP}


def _index(first_pages: dict[str, str], folder: str, page_files: Files, build: object) -> str:
    def moved(link: re.Match[str]) -> str:
        name = next((name for name in (link[2], f"web/{link[2]}") if name in page_files), None)
        return f'{link[1]}="{folder}/{name}"' if name else link[0]

    data = {"build": build, **{f"first-{lang}": page for lang, page in first_pages.items()}}
    head = [
        f'<script type="application/json" id="site-{key}">{htmlsafe_json_dumps(data[key])}</script>' for key in data
    ]
    # All at once: found one import at a time, they would take several round trips.
    needed = (name for name in page_files if "/static/" in name and name.endswith(".js"))
    head += [f'<link rel="modulepreload" href="{folder}/{name}">' for name in needed]
    page = re.sub(r'\b(href|src)="([^"]+)"', moved, first_pages["en"])
    return page.replace("</head>", "\n".join((*head, "</head>")), 1)


def _manifest() -> bytes:
    name = " ".join(Words(lang)("terms.farmster") for lang in LANGUAGES)
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in paper.ICON_SIZES
    ]
    look = {"display": "standalone", "background_color": _COLOUR, "theme_color": _COLOUR, "icons": icons}
    return json.dumps({"name": name, "short_name": "Farmster", "start_url": "./", "scope": "./", **look}).encode()
