"""The site's large files, as `app/site/worker` expects them."""

import gzip
import re
import tarfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from farmster.engine.files import write_whole

from . import bytecode
from .packages import Files, cache_folder, pinned

ROOT = Path(__file__).resolve().parents[2]

_PROJECT = ("app", "engine", "generator", "scanner", "templates")
_NOT_ON_A_PHONE = (
    *("app/cli/*", "app/studies/*", "app/playtest/*", "scanner/simulation/*", "engine/bots/*"),
    *("app/processes.py", "app/views/terminal.py", "app/web/server.py", "scanner/io/pillow.py"),
    *("*/__pycache__/*", "*/.*", "*.js", "*.md"),
)
_SAMPLE_GAME = "farmster/app/web/sample_game/*"
_NEVER_RUN = ("*.pyi", "*.pxd", "*.c", "*.h", "*.dist-info/licenses/*", "*.dist-info/RECORD")
_UNUSED_STANDARD = (
    *("_pyrepl/*", "curses/*", "dbm/*", "multiprocessing/*", "unittest/*", "xmlrpc/*", "wsgiref/*", "sqlite3/*"),
    *("doctest.py", "imaplib.py", "mailbox.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
)
_BESIDE_THE_STANDARD_LIBRARY = ("pyodide.asm.wasm", "pyodide-lock.json", "loader.js", "runtime.js")
_INLINE_WASM = re.compile(r"binaryDecode\('(\0asm.*)'\)(?=\}function getBinarySync)", re.DOTALL)


def parts() -> Files:
    pyodide, ort, zxing = _files("pyodide"), _files("onnxruntime-web"), _files("zxing-wasm")
    standard = _without(_UNUSED_STANDARD, bytecode.unzipped(pyodide["python_stdlib.zip"]))
    beside = {name: pyodide[name] for name in ("pyodide.asm.wasm", "pyodide-lock.json")} | {
        "loader.js": _guarded(pyodide["pyodide.mjs"], b"var ge=async function(){", b"return;"),
        "runtime.js": _guarded(pyodide["pyodide.asm.mjs"], b"function getPyEMTrampolinePtr(){", b"return 0;"),
    }
    contents = {
        "python": standard | beside,
        "opencv": _library("cv", *_opencv()),
        "network": _library("ortWasm", ort["lib/wasm/binding/ort-wasm-simd.js"], ort["dist/ort-wasm-simd.wasm"]),
        "codes": _library("ZXingWASM", zxing["dist/iife/reader/index.js"], zxing["dist/reader/zxing_reader.wasm"]),
        "numpy": {"jpeg.js": _module("encode", _files("jpeg-js")["lib/encoder.js"])},
        "farmster": _without([_SAMPLE_GAME], own := project_sources()),
        "sample": {name: own[name] for name in own if fnmatchcase(name, _SAMPLE_GAME)},
    }
    for package in pinned().values():
        if package.part:
            contents.setdefault(package.part, {}).update(_without((*package.leave, *_NEVER_RUN), _files(package.name)))
    return {name: _kept(name, files) for name, files in contents.items()}


def _guarded(script: bytes, function: bytes, way_out: bytes) -> bytes:
    """Turns off a use of wasm-gc, which iOS 18 miscompiles (WebKit bug 293113). Only JSPI needs it, and came later."""
    assert script.count(function) == 1, "Pyodide has changed: see whether it still needs this guard"
    return script.replace(function, function + b'if(!("Suspending" in WebAssembly))' + way_out)


def _library(name: str, loader: bytes, wasm: bytes) -> Files:
    return {"loader.js": _module(name, loader), "library.wasm": wasm}


def _module(name: str, script: bytes) -> bytes:
    """The worker can load nothing else."""
    return script + f"\nexport default {name};\n".encode()


def digest(files: Files) -> str:
    return sha256(repr([(name, sha256(files[name]).digest()) for name in sorted(files)]).encode()).hexdigest()[:12]


def project_sources() -> Files:
    paths = [ROOT / "__init__.py", *(path for folder in _PROJECT for path in (ROOT / folder).rglob("*"))]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths if path.is_file()}
    return {f"farmster/{name}": content for name, content in _without(_NOT_ON_A_PHONE, files).items()}


@cache
def _opencv() -> tuple[bytes, bytes]:
    """Its loader and its WebAssembly, which it ships as one 13 MB string that is slow to parse."""
    script = _files("@techstark/opencv-js")["dist/opencv.js"].decode()
    inline = _INLINE_WASM.search(script)
    assert inline
    wasm = re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[1]), inline[1])
    before, after = script[: inline.start()], script[inline.end() :]
    loader = before[before.index("var cv=") :] + "null" + after[: after.rindex('if(typeof exports==="object"')]
    return loader.encode(), wasm.encode("latin-1")


@cache
def _files(package: str) -> Files:
    return pinned()[package].files()


def _without(patterns: Iterable[str], files: Files) -> Files:
    return {name: files[name] for name in files if not any(fnmatchcase(name, pattern) for pattern in patterns)}


def _kept(name: str, files: Files) -> bytes:
    """Compiling and compressing take most of a minute, and seldom have anything new to do."""
    compiler = bytecode.COMPILER.read_bytes() + pinned()["pyodide"].sha256.encode()
    file = cache_folder() / f"{name}-{digest({**files, '': compiler})}.part"
    if file.exists():
        return file.read_bytes()
    ready = bytecode.compiled(files)
    if name == "python":
        beside = {name: ready.pop(name) for name in _BESIDE_THE_STANDARD_LIBRARY}
        ready = beside | {"python_stdlib.zip": bytecode.zipped(ready)}
    for old in cache_folder().glob(f"{name}-*.part"):
        old.unlink(missing_ok=True)
    write_whole(file, packed := _packed(ready))
    return packed


def _packed(files: Files) -> bytes:
    archive = BytesIO()
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name in sorted(files):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            tar.addfile(member, BytesIO(files[name]))
    return gzip.compress(archive.getvalue(), mtime=0)
