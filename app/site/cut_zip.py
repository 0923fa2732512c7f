"""Reads a streamed zip whose end is missing, and with it the directory that `zipfile` starts from."""

import struct
import zlib
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipInfo

_HEADER = struct.Struct("<4s6xHH12xHH")  # mark, time, date, and the lengths of the name and of the extra field
_DESCRIPTOR = struct.Struct("<4xIII")  # after the data: checksum, packed size, size
_PIECE = 2**14


class CutZip:
    """Holds the entries that are whole, up to the first that is not, or that is in none of `folders`."""

    def __init__(self, file: BinaryIO, folders: tuple[str, ...]) -> None:
        self._file, self._entries, self.begins_as_expected = file, list[ZipInfo](), False
        file.seek(0)
        with suppress(struct.error, zlib.error, ValueError):
            while True:
                mark, time, date, name_length, extra = _HEADER.unpack(file.read(_HEADER.size))
                if mark != b"PK\3\4" or not (name := file.read(name_length).decode()).startswith(folders):
                    break
                self.begins_as_expected = True
                day = 1980 + (date >> 9), date >> 5 & 15, date & 31
                entry = ZipInfo(name, (*day, time >> 11, time >> 5 & 63, time % 32 * 2))
                entry.compress_type, entry.header_offset = ZIP_DEFLATED, file.seek(extra, 1)
                self._entries.append(self._measured(entry))

    def infolist(self) -> list[ZipInfo]:
        return self._entries

    def open(self, entry: ZipInfo) -> BinaryIO:
        self._file.seek(entry.header_offset)
        return BytesIO(zlib.decompress(self._file.read(entry.compress_size), -zlib.MAX_WBITS))

    def _measured(self, entry: ZipInfo) -> ZipInfo:
        """Inflates an entry to find its end, and checks it."""
        inflater, checksum = zlib.decompressobj(-zlib.MAX_WBITS), 0
        while not inflater.eof and (piece := self._file.read(_PIECE)):
            content = inflater.decompress(piece)
            checksum, entry.file_size = zlib.crc32(content, checksum), entry.file_size + len(content)
        entry.compress_size = self._file.seek(-len(inflater.unused_data), 1) - entry.header_offset
        if _DESCRIPTOR.unpack(self._file.read(_DESCRIPTOR.size)) != (checksum, entry.compress_size, entry.file_size):
            raise ValueError(entry.filename)
        return entry
