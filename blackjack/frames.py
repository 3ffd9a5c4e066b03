"""A step's frames. Everybody sees the same, so each is built and encoded once for all sockets."""

from weakref import WeakKeyDictionary

from blackjack.lookup import TableRoom
from blackjack.records import TableStep
from blackjack.view import View
from blackjack.wire.notifications import notifications
from blackjack.wire.state import GameState, SeatCache, game_state
from rooms import clock, wire

_seat_caches: WeakKeyDictionary[TableRoom, SeatCache] = WeakKeyDictionary()


def view_of(step: TableStep) -> View:
    return step.once("view", lambda: step.view(None))


def state_at_step(room: TableRoom, step: TableStep) -> GameState:
    """The `game_state` at the step's own time, for the frames about a move."""
    return step.once(("state", room.presence.stamp), lambda: _state(room, step, step.at))


def state_now(room: TableRoom, step: TableStep) -> GameState:
    """The `game_state` with the current `server_time`, for the answer to a read."""
    return _state(room, step, clock.now())


def encoded_notifications(room: TableRoom, step: TableStep) -> list[str]:
    def encoded() -> list[str]:
        frames = notifications(step.events, view_of(step), state_at_step(room, step))
        return [wire.encode(frame) for frame in frames]

    return step.shared_frames(f"notifications {room.presence.stamp}", encoded)


def _state(room: TableRoom, step: TableStep, now: float) -> GameState:
    present, seat_cache = room.presence.present, _seat_caches.setdefault(room, {})
    return game_state(view_of(step), step.version, present, room.deadline(step), now, seat_cache)
