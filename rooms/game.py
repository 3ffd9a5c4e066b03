"""A game as the server runs it, and a step: one move with the state that it led to."""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from rooms import clock
from rooms.apps import seatings
from rooms.journal import JournalState
from rooms.retries import Request
from rooms.rules import Command, Event, Moment, Rules, S, V, Wait
from rooms.seats import Seating

T = TypeVar("T")
Work = Callable[[], object]

chance = random.SystemRandom()


class StoredMove(NamedTuple):
    """A log row's JSON, as dictionaries and lists. `state` includes its roster."""

    command: Any
    events: Any
    state: Any


def _unchanged(format: int, move: StoredMove) -> StoredMove:
    return move


@dataclass(frozen=True, eq=False)
class Game(Generic[S, V]):
    name: str
    """The app's label."""
    rules: Rules[S, V]
    record: Callable[["Step[S, V] | None", "Step[S, V]"], Work | None]
    """Given the steps before and after a move, what to change in the game's own models.

    It is called on the event loop, and the work that it returns runs in the move's transaction.
    """
    format: int = 1
    """The version of the stored state's shape."""
    upgrade: Callable[[int, StoredMove], StoredMove] = _unchanged
    """Turns a move stored in the given format into one of the next. Its row stays as it is."""

    @property
    def seating(self) -> Seating[V] | None:
        """The app's `seating.SEATING`, by which programs that know no game can play this one."""
        return seatings().get(self.name)

    @property
    def has_journal(self) -> bool:
        return issubclass(self.rules.state, JournalState)


@dataclass(slots=True, eq=False)
class Step(Generic[S, V]):
    game: Game[S, V]
    room_id: int
    seq: int
    version: int
    """Rises with each change of state. Chat takes a `seq` and no `version`."""
    at: float
    command: Command | None
    """None for the step that opened the room."""
    events: Sequence[Event]
    state: S
    roster_seq: int
    request: Request | None = None
    move_id: int = field(default_factory=lambda: random.getrandbits(63))
    repeated: bool = False
    """This answers a repeated request: the move was made earlier."""
    is_upgraded: bool = False
    """It was stored in an older format, so the next move stores the roster again."""
    frames: dict[str, list[str]] = field(default_factory=dict)
    """What `shared_frames` has made, by key."""
    _made: dict[Hashable, Any] = field(default_factory=dict)
    _waits: tuple[Wait, ...] | None = None

    def view(self, player: str | None) -> V:
        return self.game.rules.view(self.state, player)

    def kept_view(self, player: str) -> V:
        """For a caller that asks many times. It is held for as long as the step is."""
        return self.once((Step.kept_view, player), lambda: self.view(player))

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Makes a thing, such as an encoded frame, once for all who ask this step for it."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def shared_frames(self, key: str, make: Callable[[], list[str]]) -> list[str]:
        """As `once`. Those made as the move is answered go with it to other workers."""
        if key not in self.frames:
            self.frames[key] = make()
        return self.frames[key]

    @property
    def waits(self) -> tuple[Wait, ...]:
        if self._waits is None:
            self._waits = tuple(self.game.rules.waits(self.state))
        return self._waits

    @property
    def due(self) -> float | None:
        """The earliest time at which something may happen by itself."""
        return min([wait.since + wait.seconds for wait in self.waits], default=None)

    def then(self, command: Command, request: Request | None = None) -> "Step[S, V]":
        """The step that `command` would lead to: this one, if the rules ignore it."""
        now = clock.now()
        state, events = self.game.rules.apply(self.state, command, Moment(now, chance))
        if state is self.state and not events:
            return self
        seq = self.seq + 1
        version = self.version if state is self.state else self.version + 1
        is_stored = state.roster == self.state.roster and not self.is_upgraded
        roster_seq = self.roster_seq if is_stored else seq
        return Step(
            self.game, self.room_id, seq, version, now, command, events, state, roster_seq, request
        )
