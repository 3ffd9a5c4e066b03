"""Turns steps into log rows and back."""

from functools import cache
from typing import Any, TypedDict, cast, get_args

import msgspec

from rooms.db import Row
from rooms.game import Game, Step, StoredMove
from rooms.journal import Journal, JournalState
from rooms.retries import Request
from rooms.rules import Refusal, S, V

_encode = msgspec.json.Encoder().encode


def to_row(step: Step[Any, Any]) -> Row:
    position = msgspec.structs.asdict(step.state)
    roster = position.pop("roster")
    if isinstance(step.state, JournalState):
        position["journal"] = step.state.journal.written
    request_key, request_digest = step.request or (None, "")
    return Row(
        step.room_id,
        step.seq,
        step.version,
        step.move_id,
        step.at,
        step.game.format,
        step.command.kind if step.command else "",
        _encode(step.command).decode(),
        _encode(step.events).decode(),
        _encode(position).decode(),
        _encode(roster).decode() if step.roster_seq == step.seq else "",
        step.roster_seq,
        request_key,
        request_digest,
    )


def from_row(
    game: Game[S, V], row: Row, roster: str, before: Step[S, V] | None = None
) -> Step[S, V]:
    """`roster` is the JSON in the row that `row.roster_seq` names, or "" if `before` has it.

    A journal's entries are added to those of `before`.
    """
    if row.format > game.format:
        raise Refusal("newer_format", "This game was saved by a newer version of Parlour", 503)
    if is_upgraded := row.format < game.format:
        row, roster = _upgraded(game, row, roster)
    read_command, read_events, read_roster, read_fields = _decoders(game)
    fields = read_fields.decode(row.state)
    fields["roster"] = before.state.roster if before and not roster else read_roster.decode(roster)
    if game.has_journal:
        journal: Journal[Any] = getattr(before and before.state, "journal", Journal())
        fields["journal"] = journal.write(fields["journal"])
    return Step(
        game,
        row.room_id,
        row.seq,
        row.version,
        row.at,
        read_command.decode(row.command),
        read_events.decode(row.events),
        game.rules.state(**fields),
        row.roster_seq,
        Request(row.request_key, row.request_digest) if row.request_key else None,
        row.move_id,
        is_upgraded=is_upgraded,
    )


def _upgraded(game: Game[Any, Any], row: Row, roster: str) -> tuple[Row, str]:
    decode = msgspec.json.decode
    state = decode(row.state) | {"roster": decode(roster)}
    move = StoredMove(decode(row.command), decode(row.events), state)
    for format in range(row.format, game.format):
        move = game.upgrade(format, move)
    command, events, state = (_encode(part).decode() for part in move)
    roster = _encode(move.state["roster"]).decode()
    return row._replace(command=command, events=events, state=state), roster


Decoder = msgspec.json.Decoder[Any]


@cache
def _decoders(game: Game[Any, Any]) -> list[Decoder]:
    """For the command, the events, the roster, and a dictionary of the state's other fields."""
    rules = game.rules
    types = {field.name: field.type for field in msgspec.structs.fields(rules.state)}
    if game.has_journal:
        types["journal"] = _many(get_args(types["journal"])[0])
    roster = types.pop("roster")
    fields = cast(Any, TypedDict)("Fields", types, total=False)
    kinds = (rules.commands | None, _many(rules.events), roster, fields)
    return list(map(msgspec.json.Decoder, kinds))


def _many(kind: Any) -> Any:
    return tuple.__class_getitem__((kind, ...))
