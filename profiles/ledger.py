"""Credits results to careers, inside the transaction of the move that decided them.

It runs on the one writer thread at the end of every round, so its statements are plain SQL.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic

import msgspec
from django.db import connection

from profiles.chapters import Achievement, Chapter, F
from profiles.history import R
from rooms import db, wire
from rooms.game import Step


@contextmanager
def ledger(
    chapter: Chapter[F, R], step: Step[Any, Any], accounts: Collection[int]
) -> Iterator["Ledger[F, R]"]:
    """Opens the careers that this step counts toward, and saves what is entered in them."""
    opened = Ledger(chapter, step, _counted(step, accounts))
    yield opened
    opened.save()


def _counted(step: Step[Any, Any], accounts: Collection[int]) -> list[int]:
    """Decides which accounts' figures, ratings and achievements this step may change.

    A sandbox game counts for nobody, and an account that has been deleted is left out. The others
    are locked, since one may be finishing a game on another worker too.
    """
    if step.state.is_sandbox:
        return []
    lock = " FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    query = f"SELECT id FROM accounts_user WHERE id IN ({_marks(accounts)}) ORDER BY id{lock}"
    return [account for (account,) in db.execute(query, list(accounts))]


def _marks(values: Collection[object]) -> str:
    return ",".join(["%s"] * len(values)) or "NULL"


class Ledger(Generic[F, R]):
    def __init__(self, chapter: Chapter[F, R], step: Step[Any, Any], accounts: list[int]) -> None:
        self.figures = dict.fromkeys(accounts, chapter.figures())
        """By account, for those that count. Replace a value to change it."""
        self._chapter, self._step = chapter, step
        self._played = dict.fromkeys(accounts, 0)
        self._entries: list[dict[str, object]] = []
        self._awards: list[dict[str, object]] = []
        for account, played, figures in db.execute(
            "SELECT account_id, played, figures FROM profiles_career"
            f" WHERE game = %s AND account_id IN ({_marks(accounts)})",
            [chapter.game, *accounts],
        ):
            self._played[account] = played
            self.figures[account] = msgspec.json.decode(figures, type=chapter.figures)

    def enter(self, account: int, result: R, at: float | None = None) -> None:
        self._played[account] += 1
        number, at = self._played[account], at or self._step.at
        self._entries.append(self._row(account, number=number, at=at, result=wire.raw(result)))

    def award(self, account: int, achievements: Iterable[Achievement]) -> None:
        """One that the account has already is passed over."""
        at, move_id = self._step.at, self._step.move_id
        self._awards += [
            self._row(account, key=a.key, at=at, move_id=move_id) for a in achievements
        ]

    def save(self) -> None:
        careers = [
            self._row(account, played=played, figures=wire.raw(self.figures[account]))
            for account, played in self._played.items()
        ]
        db.insert_into(
            "profiles_career",
            careers,
            "(account_id, game) DO UPDATE SET played = excluded.played, figures = excluded.figures",
        )
        db.insert_into(
            "profiles_standing",
            self._standings(),
            "(account_id, game, board)"
            " DO UPDATE SET value = excluded.value, played = excluded.played",
        )
        db.insert_into("profiles_entry", self._entries)
        db.insert_into("profiles_award", self._awards, "DO NOTHING")

    def _standings(self) -> list[dict[str, object]]:
        return [
            self._row(account, board=board.key, value=getattr(figures, board.figure), played=played)
            for account, figures in self.figures.items()
            for board in self._chapter.boards
            if (played := getattr(figures, board.played))
        ]

    def _row(self, account: int, **columns: object) -> dict[str, object]:
        return {"account_id": account, "game": self._chapter.game, **columns}
