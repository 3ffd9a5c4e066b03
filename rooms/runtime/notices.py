"""What one worker tells another about a room, and how that is sealed for the channel layer.

A row holds secrets, and viewers are shown it unchecked. So notices are encrypted and signed with a
key made from `SECRET_KEY`: whoever can read or write Redis can neither read nor forge one.
"""

import secrets
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.crypto import salted_hmac

from rooms.db import Row

TYPE = "rooms.changed"
NONCE_BYTES = 12


class NewMove(NamedTuple):
    follows: int
    """The `move_id` of the move before it."""
    row: Row
    frames: dict[str, list[str]]
    """The step's own dictionary, which is filled before the notice is sent."""


class Notice(NamedTuple):
    room_id: int
    seq: int
    stamp: int
    moves: Sequence[NewMove]
    """Those that the sender has committed since its last notice."""
    reply_to: str
    """The sender's channel."""
    is_watching: bool
    """Whether the sender has a viewer of the room, and so wants to be told of its moves."""
    wants_answer: bool
    """The sender may not know who else watches."""


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Notice]).decode


def seal(notices: Sequence[Notice]) -> dict[str, Any]:
    nonce = secrets.token_bytes(NONCE_BYTES)
    return {"type": TYPE, "sealed": nonce + _cipher().encrypt(nonce, _encode(notices), None)}


def unseal(sealed: bytes) -> list[Notice]:
    """Nothing, for a message that is forged, damaged, or of another release's shape."""
    try:
        return _decode(_cipher().decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None))
    except (InvalidTag, ValueError, msgspec.DecodeError):
        return []


@cache
def _cipher() -> AESGCM:
    return AESGCM(salted_hmac(TYPE, "key", algorithm="sha256").digest())
