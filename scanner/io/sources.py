"""From what was given to the files to read: paths, folders, zips (read in place), bytes and open files."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, BinaryIO, NamedTuple, TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ...engine.files import read_errors
from ...engine.messages import ErrorCode, InputError, refusal
from . import formats
from .formats import Format, format_of
from .paths import files_in, is_clutter, is_companion, meant_by, natural_order, readable_name

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_END_BYTES = 2**16 + 128  # the end records, and the longest comment
_LARGEST_INDEX = 2048 * formats.MAX_ENTRIES
_DOCUMENT_MARKS = {"[Content_Types].xml", "mimetype"}  # Word, Excel and Hangul files are zips too


class ZipEntry(NamedTuple):
    archive: ZipFile  # shared by its entries, and closed with the last of them
    info: ZipInfo
    path: PurePosixPath  # only ever shown

    def open(self) -> BinaryIO:
        formats.check_bytes(self.info.file_size)
        try:
            with self.archive.open(self.info) as packed:
                return BytesIO(packed.read(self.info.file_size))  # a bound, in case that size is a lie
        except MemoryError:
            raise
        except Exception as error:  # zipfile and zlib raise many kinds on damaged data
            raise _damaged_zip() from error


def entries_in(content: Path | bytes, also: Collection[str]) -> list[ZipEntry]:
    archive = _opened(content)
    if _DOCUMENT_MARKS & set(archive.namelist()):
        raise refusal(ErrorCode.UNREADABLE, "photos.not_a_picture")
    every = (ZipEntry(archive, info, _path(info)) for info in archive.infolist())
    entries = [entry for entry in every if _is_a_users_file(entry) and not is_companion(entry.path, also)]
    formats.check_entries(len(entries))
    formats.check_unpacked(sum(entry.info.file_size for entry in entries))
    if any(entry.info.flag_bits & _ENCRYPTED for entry in entries):
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_password")
    # Python cannot bound what the rarer methods unpack to.
    if any(entry.info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in entries):
        raise refusal(ErrorCode.UNREADABLE, "photos.zip_method")
    return sorted(entries, key=lambda entry: natural_order(entry.path))


def _opened(content: Path | bytes) -> ZipFile:
    with BytesIO(content) if isinstance(content, bytes) else content.open("rb") as stream:
        if _index_size(stream) > _LARGEST_INDEX:  # zipfile would first list millions of entries
            raise formats.too_many_entries()
    try:
        return ZipFile(BytesIO(content) if isinstance(content, bytes) else content)
    except Exception as error:
        raise _damaged_zip() from error


def _index_size(stream: BinaryIO) -> int:
    stream.seek(max(0, stream.seek(0, os.SEEK_END) - _END_BYTES))
    end = stream.read()
    record = end.rfind(b"PK\x05\x06")
    if record < 0:
        raise _damaged_zip()
    if end[max(0, record - 20) : record].startswith(b"PK\x06\x07"):  # zip64, whose own record comes before
        return int.from_bytes(end[record - 36 : record - 28], "little")
    return int.from_bytes(end[record + 12 : record + 16], "little")


def _path(info: ZipInfo) -> PurePosixPath:
    """Returns a zip entry's path.

    Korean Windows writes cp949 and a Mac UTF-8, both unmarked, and zipfile takes them for cp437.
    """
    name = info.filename
    if not info.flag_bits & _UTF8_NAME and name == info.orig_filename.replace(os.sep, "/").partition("\0")[0]:
        name = readable_name(name.encode("cp437"), western="cp437")
    return PurePosixPath(readable_name(name).replace("\\", "/").lstrip("/"))


def _is_a_users_file(entry: ZipEntry) -> bool:
    is_folder = entry.info.filename.endswith(("/", "\\")) or not entry.path.name
    return not is_folder and not any(is_clutter(PurePosixPath(part)) for part in entry.path.parts)


def _damaged_zip() -> InputError:
    return refusal(ErrorCode.UNREADABLE, "photos.zip_damaged")


class PhotoFile(NamedTuple):
    name: str
    content: Path | bytes | ZipEntry | InputError  # an error waits here, to be reported with the other files'
    folders: tuple[str, ...] = ()  # from the folder or zip that was given down to the file

    def open(self) -> BinaryIO:
        if isinstance(self.content, InputError):
            raise self.content.in_file(self.name)
        if isinstance(self.content, Path):
            return self.content.open("rb")
        return BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open()

    def size(self) -> int:
        if isinstance(self.content, InputError):
            raise self.content.in_file(self.name)
        if isinstance(self.content, Path):
            return self.content.stat().st_size
        return len(self.content) if isinstance(self.content, bytes) else self.content.info.file_size

    def format(self) -> Format | None:
        with suppress(InputError, OSError, ValueError):  # what cannot be opened is reported when it is read
            if self.size():  # a pipe has none, and would wait
                with self.open() as stream:
                    return format_of(stream)
        return None

    def fingerprint(self) -> str:
        """Returns a key that is the same for the same content under any name.

        A file that cannot be read is known by its name.
        """
        import hashlib

        with suppress(InputError, OSError, ValueError):
            if size := self.size():
                formats.check_bytes(size)
                with self.open() as stream:
                    return hashlib.sha256(stream.read()).hexdigest()[:16]
        return hashlib.sha256(self.name.encode(errors="replace")).hexdigest()[:16]


PhotoSource: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | PhotoFile


class _Found(NamedTuple):
    file: PhotoFile
    full_name: str  # for when two files have one name
    identity: object


def photo_files(given: PhotoSource | Iterable[PhotoSource], also: Collection[str] = ()) -> list[PhotoFile]:
    """Lists each file once, in the order given.

    `also` has endings such as ".json", which a folder would otherwise skip.
    """
    items: Any = [given] if _is_one_item(given) else given
    found = {each.identity: each for number, item in enumerate(items, 1) for each in _found(item, number, also)}
    names = Counter(each.file.name for each in found.values())
    return [
        file if file.name and names[file.name] == 1 else file._replace(name=full) for file, full, _ in found.values()
    ]


def _is_one_item(given: object) -> bool:
    has_parts = isinstance(given, str | bytes | bytearray | memoryview | PhotoFile | Mapping) or hasattr(given, "read")
    return has_parts or not isinstance(given, Iterable)


def _found(item: object, number: int, also: Collection[str]) -> Iterator[_Found]:
    if isinstance(item, str | os.PathLike):
        for path in meant_by(Path(os.fsdecode(item))):
            yield from _on_disk(path, also)
    else:
        file = _in_memory(item, f"#{number}")
        yield from _unpacked(_Found(file, file.name, number), also)


def _in_memory(item: Any, name: str) -> PhotoFile:
    if isinstance(item, PhotoFile):
        return item
    if isinstance(item, bytes | bytearray | memoryview):
        return PhotoFile(name, bytes(item))
    if not hasattr(item, "read"):
        raise refusal(ErrorCode.USAGE, "photos.wrong_type", kind=type(item).__name__)
    if isinstance(path := getattr(item, "filename", None) or getattr(item, "name", None), str):
        name = readable_name(PurePath(path).name) or name
    try:
        return PhotoFile(name, _content_of(item))
    except InputError as error:
        if error.code is ErrorCode.USAGE:
            raise error.in_file(name) from None
        return PhotoFile(name, error)


def _content_of(file: Any) -> bytes:
    """Reads an open file from its start, since a file that was just written stands at its end. It is left open."""
    with suppress(AttributeError, OSError, ValueError):
        file.seek(0)
    content = BytesIO()
    with read_errors():
        try:
            while part := file.read(2**20):
                content.write(part)
                formats.check_bytes(content.tell())
        except (TypeError, ValueError):  # opened as text or for writing, or closed
            raise refusal(ErrorCode.USAGE, "photos.not_binary") from None
    return content.getvalue()


def _on_disk(path: Path, also: Collection[str]) -> Iterator[_Found]:
    def found(file: Path, folders: tuple[str, ...] = ()) -> _Found:
        named = PhotoFile(readable_name(file.name), file, tuple(map(readable_name, folders)))
        return _Found(named, readable_name(str(file)), file if "\0" in str(file) else os.path.realpath(file))

    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        yield from _unpacked(found(path), also)
        return
    try:
        with read_errors():
            files = files_in(path, also)
        if not files:
            raise refusal(ErrorCode.NOT_FOUND, "photos.empty_folder")
        inside: list[_Found] = []
        for file in files:
            inside += _unpacked(found(file, file.relative_to(path).parts[:-1]), also, is_inside=True)
            formats.check_entries(len(inside))
        with read_errors():
            formats.check_unpacked(
                sum(each.file.size() for each in inside if not isinstance(each.file.content, InputError))
            )
    except InputError as error:
        inside = [_refused(found(path), error)]
    yield from inside


def _unpacked(found: _Found, also: Collection[str], is_inside: bool = False) -> list[_Found]:
    """Returns the file itself, or what is in it if it is a zip."""
    file = found.file
    if not isinstance(file.content, Path | bytes) or file.format() is not Format.ZIP:
        return [found]

    try:
        with read_errors():
            entries = entries_in(file.content, also)
        if not entries:
            raise refusal(ErrorCode.NOT_FOUND, "photos.empty_zip")
    except InputError as error:
        return [_refused(found, error)]
    folders = (*file.folders, file.name) if is_inside else ()
    return [
        _Found(
            PhotoFile(entry.path.name, entry, (*folders, *entry.path.parts[:-1])),
            f"{found.full_name}/{entry.path}",
            (found.identity, index),
        )
        for index, entry in enumerate(entries)
    ]


def _refused(found: _Found, error: InputError) -> _Found:
    return found._replace(file=found.file._replace(content=error))
