"""The envelope of every pickle: a version, a class, a checksum and a compressed body.

Stored pickles name `restore` in this module, so neither may ever be renamed. The library's
`formats/codec.rs` has the layout of the bodies, where one decoder reads both versions.
"""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeAlias

from ._errors import PickleError

_VERSION = 2

Reduced: TypeAlias = tuple[Callable[..., object], tuple[object, ...], object]


class Stored(ABC):
    """A class whose state is a body of bytes."""

    __slots__ = ()

    @abstractmethod
    def _encode(self) -> bytes: ...

    @classmethod
    @abstractmethod
    def _decode(cls, body: bytes) -> object: ...

    def __reduce__(self) -> Reduced:
        body = zlib.compress(self._encode(), 1)
        # Only the instances of users' subclasses have a `__dict__`.
        state = getattr(self, "__dict__", None) or None
        return restore, (_VERSION, type(self), zlib.crc32(body), body), state


def restore(*fields: object) -> object:
    match fields:
        case (int(version), *_) if version > _VERSION:
            raise PickleError(
                f"this pickle is in format {version}, and this rookpath reads formats up to "
                f"{_VERSION}; upgrade rookpath"
            )
        case (1 | 2, type() as cls, checksum, bytes(body)) if issubclass(cls, Stored):
            if zlib.crc32(body) != checksum:
                raise PickleError("this rookpath pickle is damaged: its checksum does not match")
            try:
                return cls._decode(zlib.decompress(body))
            except zlib.error as cause:
                raise PickleError(f"this rookpath pickle is damaged: {cause}") from cause
    raise PickleError("this rookpath pickle is damaged: its header is not of any known format")
