"""Removes the moves of games that finished long ago, a few at a time, while others are played.

A room keeps its last row and the row with its roster, so it still loads. Only the games that a
`GameConfig.finished_games` lists are pruned, and no game's own models are touched.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import F, Max, Min, OuterRef, QuerySet, Subquery

from rooms import clock, db
from rooms.apps import game_configs, game_named
from rooms.models import Move, Room

logger = logging.getLogger(__name__)

PERIOD = 3600
"""Seconds between a server's own passes."""
ROOMS_A_QUERY = 500
MOVES_A_BATCH = 200
PAUSE = 0.02
"""Seconds between batches, which leaves the database to the games in play."""


@dataclass
class Pruned:
    games: int = 0
    moves: int = 0


class _OldRoom(NamedTuple):
    id: int
    pruned_to: int
    last_seq: int
    roster_seq: int

    def spare_moves(self, until: int) -> QuerySet[Move]:
        moves = Move.objects.filter(room=self.id, seq__lte=until)
        return moves.exclude(seq__in=[self.last_seq, self.roster_seq])


async def prune(older_than: timedelta, *, dry_run: bool = False) -> dict[str, Pruned]:
    """What was removed, by game. If it is cut short, the next pass goes on from there."""
    before = clock.now() - older_than.total_seconds()
    pruned = {}
    for config in game_configs():
        # Each row of a journal is a part of the game's state.
        if (games := config.finished_games()) is None or game_named(config.label).has_journal:
            continue
        count = pruned[config.label] = Pruned()
        async for room in _old_rooms(games, before):
            if dry_run:
                moves = await db.read(room.spare_moves(room.last_seq).count)
            else:
                moves = await _remove_moves(room)
            count.moves += moves
            count.games += moves > 0  # Another pass may have got there first.
    return pruned


async def prune_and_log(older_than: timedelta) -> None:
    for name, count in (await prune(older_than)).items():
        if count.games:
            logger.info("Pruned %s: games %s, moves %s", name, count.games, count.moves)


async def _old_rooms(games: QuerySet[Any], before: float) -> AsyncIterator[_OldRoom]:
    """Each query covers one range of ids, so it is as quick in a database of any size."""
    ids = await db.read(Room.objects.aggregate, low=Min("pk", default=1), high=Max("pk", default=0))
    last = Move.objects.filter(room=OuterRef("pk")).order_by("-seq")[:1]
    for first in range(ids["low"], ids["high"] + 1, ROOMS_A_QUERY):
        some = games.filter(room__gte=first, room__lt=first + ROOMS_A_QUERY)
        old = (
            Room.objects.filter(pk__in=some.values("room"))
            .annotate(
                last_at=Subquery(last.values("at")),
                last_seq=Subquery(last.values("seq")),
                last_roster_seq=Subquery(last.values("roster_seq")),
            )
            .filter(last_at__lt=before, last_seq__gt=F("pruned_to") + 1)
            .values_list("pk", "pruned_to", "last_seq", "last_roster_seq")
        )
        for row in await db.read(list, old):
            yield _OldRoom._make(row)


async def _remove_moves(room: _OldRoom) -> int:
    removed, end = 0, room.last_seq - 1
    for start in range(room.pruned_to, end, MOVES_A_BATCH):
        removed += await db.write(_remove_batch, room, min(start + MOVES_A_BATCH, end))
        await asyncio.sleep(PAUSE)
    return removed


def _remove_batch(room: _OldRoom, until: int) -> int:
    """The room's row comes first, so that two servers' passes take turns."""
    if not Room.objects.filter(pk=room.id, pruned_to__lt=until).update(pruned_to=until):
        return 0
    return room.spare_moves(until).delete()[0]
