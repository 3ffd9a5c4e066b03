"""The blackjack socket: it answers each request."""

import asyncio

from msgspec.structs import replace

from blackjack import history, lookup
from blackjack.bot import advise
from blackjack.coach import review
from blackjack.consumers.connection import TableViewer
from blackjack.consumers.joining import JoiningConnection
from blackjack.frames import encoded_notifications, state_at_step, state_now, view_of
from blackjack.game import GAME
from blackjack.lookup import TableRoom
from blackjack.records import TableStep
from blackjack.rules import commands
from blackjack.rules.state import BETWEEN_ROUNDS, check_open, not_seated
from blackjack.wire import replies, requests
from rooms import db, log, wire
from rooms.retries import Request
from rooms.rules import Refusal, Say
from rooms.runtime import tasks
from rooms.runtime.processes import REVIEWS


class BlackjackConsumer(JoiningConnection):
    _review: asyncio.Task[None] | None = None

    async def handle(self, message: wire.Message) -> None:
        match asked := requests.read(message):
            case requests.SeatRequest():
                await self.move(asked, message)
            case requests.CreateGame():
                await self.create_game(asked, message)
            case requests.JoinGame():
                await self.join_game(asked, message)
            case requests.Reconnect():
                await self.reconnect(asked)
            case requests.Spectate():
                await self.spectate(asked.game_id)
            case requests.GetGame():
                room, step, player = await self.find_table(asked.game_id)
                if player is None and view_of(step).terms.visibility == "private":
                    raise not_seated()
                self.reply(replies.details(view_of(step), state_now(room, step)))
            case requests.Hint():
                _, step, player = await self.find_table(asked.game_id)
                check_open(view_of(step).status)
                self.reply(replies.hint(asked.game_id, advise(player or "", view_of(step))))
            case requests.GetHistory():
                await self.get_history(asked)
            case requests.GetReview():
                await self.get_review(asked)
            case requests.ListGames():
                games = replies.GameList(await db.read(lookup.listed))
                self.reply(replies.ListReply(games))

    async def move(self, asked: requests.SeatRequest, message: wire.Message) -> None:
        viewer = self.tables.get(asked.game_id)
        if viewer is None or viewer.player is None:
            room, step = await self.repeat_from_former_seat(asked.game_id, message)
        else:
            room = viewer.room
            request = Request.of(self.request_id, (room.id, viewer.player), message)
            if isinstance(asked, requests.SkipPlayer):
                await _require_absent(viewer, asked.player_number, request)
            step = await viewer.play(asked.command(viewer.player), request)
        self.reply(
            replies.moved(step.command, step.events, asked.game_id, state_at_step(room, step))
        )
        if viewer and not step.repeated:
            encoded_notifications(room, step)  # Now, so that no other worker need make them.
            if isinstance(step.command, commands.StartRound | Say):  # These go to the actor too.
                self.show(viewer, step)
            elif isinstance(step.command, commands.Leave):
                self.remove_viewer(viewer)
            else:
                self.announce_achievements(viewer, step)

    async def repeat_from_former_seat(
        self, code: str, message: wire.Message
    ) -> tuple[TableRoom, TableStep]:
        """Finds the first reply to a repeated move, for a connection whose seat is gone."""
        room, step, _ = await self.find_table(code)
        player = self.former_seats.get(room.id)
        request = Request.of(self.request_id, (room.id, player), message) if player else None
        if request and (first := await db.read(log.find_request, GAME, request)):
            return room, first
        check_open(view_of(step).status)
        raise not_seated()

    async def get_history(self, asked: requests.GetHistory) -> None:
        room, _, finished = await self.find_past(asked.game_id)
        past = await db.read(history.past_round, room.id, asked, finished)
        self.reply(replies.HistoryReply(past))

    async def get_review(self, asked: requests.GetReview) -> None:
        """The reply is sent when it is ready. Meanwhile the player's moves are answered."""
        if self._review and not self._review.done():
            raise Refusal("review_pending", "Wait for the review that you have asked for", 409)
        room, player, finished = await self.find_past(asked.game_id)
        number, request_id = asked.round or finished, self.request_id
        decisions = await db.read(history.past_decisions, room.id, player, number, finished)

        async def answer() -> None:
            try:
                verdicts = await REVIEWS.run(review.verdicts, decisions)
            except Exception:
                failed = Refusal("server_error", "The review could not be worked out", 500)
                self.push(replace(self.error(failed), request_id=request_id))
                raise
            data = replies.review(asked.game_id, number, verdicts)
            self.push(replies.ReviewReply(data, request_id))

        self._review = tasks.spawn(answer())

    async def disconnect(self, code: int) -> None:
        if self._review:
            self._review.cancel()
        await super().disconnect(code)

    async def find_past(self, code: str) -> tuple[TableRoom, str, int]:
        """A table, this connection's player there, and the number of its last finished round."""
        room, step, player = await self.find_table(code)
        if player is None:
            raise not_seated()
        view = view_of(step)
        return room, player, view.round if view.phase in BETWEEN_ROUNDS else view.round - 1


async def _require_absent(viewer: TableViewer, number: int, request: Request | None) -> None:
    """A repeated request gets its first reply, even if the player has come back since."""
    first = await db.read(log.find_request, GAME, request) if request else None
    if first:
        return
    step = await viewer.read()
    viewer.room.require_absent(step.state.player_at(number).user_id)
