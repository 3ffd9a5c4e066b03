"""Workers that share a room: what they send each other, and what a faulty layer cannot change."""

import asyncio
from dataclasses import replace

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from rooms import log
from rooms.hub import hub
from rooms.models import Room as StoredRoom
from rooms.presence import PresenceState
from rooms.rules import Say
from rooms.runtime import codec, notices, peers, scheduler, tasks
from rooms.runtime.broadcast import Broadcast
from rooms.runtime.layer import InProcessLayer
from rooms.runtime.notices import NewMove, Notice
from rooms.runtime.room import Room
from rooms.viewer import Viewer
from tests.rooms.counter import GAME, Add, Counter, Screen, SetLimit, Terms
from tests.support.clients import eventually


class Layer(InProcessLayer):
    """Keeps what workers tell each other, and delivers it unless it is holding."""

    def __init__(self):
        super().__init__()
        self.sent, self.is_holding = [], False

    async def send(self, channel, message):
        if message["type"] == notices.TYPE:
            self.sent.append((channel, message))
            if self.is_holding:
                return
        await self.deliver(channel, message)

    deliver = InProcessLayer.send


class Worker:
    """Its own copy of each room. It checks the log only when a test says so."""

    def __init__(self, server, layer):
        self.server, self.broadcast = server, Broadcast()
        self.broadcast.layer = layer
        self.task = server.run(self._start())

    async def _start(self):
        return tasks.spawn(self.broadcast._stay_connected())

    def load(self, room_id):
        return Room(log.head(GAME, room_id), PresenceState(), hub.heartbeat, self.broadcast.changed)

    def watch(self, room_id):
        viewer = Viewer(self.load(room_id), Screen())
        self.server.run(viewer.watch())
        settle(self.server)
        return viewer


def settle(server):
    """Waits until no worker has anything left to send or to read."""

    async def others_have_finished():
        for _ in range(100):
            await asyncio.sleep(0)
        return not any("Room." in task.get_coro().__qualname__ for task in asyncio.all_tasks())

    eventually(lambda: server.run(others_have_finished()))


@pytest.fixture
def layer():
    return Layer()


@pytest.fixture
def workers(server, layer, monkeypatch):
    monkeypatch.setattr(peers, "BUSY_PAUSE", 1e-12)
    started = [Worker(server, layer) for _ in range(3)]
    yield started
    server.run(tasks.cancel([each.task for each in started]))


@pytest.fixture
def room_id(server):
    return log.begin(GAME, Counter(Terms())).room_id


def play(server, room, *commands):
    for command in commands:
        server.run(room.play(command))
        settle(server)


def play_together(server, viewers):
    async def in_one_commit():
        await asyncio.gather(*[viewer.room.play(Add(1)) for viewer in viewers])

    server.run(in_one_commit())
    settle(server)


def test_a_move_reaches_other_workers_with_no_read(server, workers, room_id, monkeypatch):
    here, *others = [worker.watch(room_id) for worker in workers]
    monkeypatch.setattr(log, "since", None)
    play(server, here.room, Add(1), SetLimit(7))
    play(server, others[0].room, Add(2))
    for viewer in others:
        assert viewer.screen.totals == [1, 1, 3]
        assert viewer.room.head.state == log.head(GAME, room_id).state


def test_shared_frames_are_made_only_by_the_worker_that_made_the_move(server, workers, room_id):
    here, there = [worker.watch(room_id) for worker in workers[:2]]

    async def play_and_reply():
        step = await here.room.play(Add(1))
        return step.shared_frames("frame", lambda: ["made here"])

    assert server.run(play_and_reply()) == ["made here"]
    settle(server)
    assert there.room.head.shared_frames("frame", lambda: ["again"]) == ["made here"]
    assert there.room.head.shared_frames("other", lambda: ["made there"]) == ["made there"]


def test_a_worker_with_no_viewer_tells_those_that_have(server, workers, room_id):
    viewer = workers[0].watch(room_id)
    play(server, workers[1].load(room_id), Add(1))
    assert viewer.screen.totals == [1]


def test_a_room_on_one_worker_sends_nothing(server, workers, layer, room_id):
    stays, goes = [worker.watch(room_id) for worker in workers[:2]]

    async def leave():
        goes.leave()

    server.run(leave())
    settle(server)
    layer.sent.clear()
    play(server, stays.room, Add(1))
    assert (stays.screen.totals, layer.sent) == ([1], [])


def test_moves_of_many_rooms_share_a_message(server, workers, layer):
    ids = [log.begin(GAME, Counter(Terms())).room_id for _ in range(4)]
    here, there = [[worker.watch(each) for each in ids] for worker in workers[:2]]
    layer.sent.clear()
    play_together(server, here)
    assert [viewer.screen.totals for viewer in there] == [[1]] * 4
    assert len(layer.sent) == 1


def test_only_a_worker_with_several_rooms_in_play_gathers_moves(server, workers, monkeypatch):
    ids = [log.begin(GAME, Counter(Terms())).room_id for _ in range(2)]
    here, there = [[worker.watch(each) for each in ids] for worker in workers[:2]]
    monkeypatch.setattr(peers, "BUSY_PAUSE", 1e12)
    play(server, here[0].room, Add(1), Add(1))
    assert there[0].screen.totals == [1, 2]

    play_together(server, here)
    play(server, here[0].room, Add(1))
    assert (here[0].screen.totals, there[0].screen.totals) == ([1, 2, 3, 4], [1, 2, 3])


def test_a_move_that_arrives_while_its_room_is_busy_needs_no_read(
    server, workers, room_id, monkeypatch
):
    here, there = [worker.watch(room_id) for worker in workers[:2]]
    monkeypatch.setattr(log, "since", None)

    async def play_while_busy():
        async with there.room._lock:
            await here.room.play(Add(1))
            for _ in range(100):
                await asyncio.sleep(0)
            assert there.screen.totals == []

    server.run(play_while_busy())
    settle(server)
    assert there.screen.totals == [1]


def test_the_layer_holds_nothing_readable(server, workers, layer, room_id):
    here, _ = [worker.watch(room_id) for worker in workers[:2]]
    play(server, here.room, Say("ann", "hole card"))
    _, message = layer.sent[-1]
    assert "hole card" in notices.unseal(message["sealed"])[0].moves[0].row.events
    assert b"hole card" not in repr(message).encode()


@pytest.mark.parametrize("order", [[0, 0, 1, 0, 2, 2], [2, 1, 0], [0, 2], [1, 2], [0], []])
def test_lost_late_and_doubled_messages_change_nothing(server, workers, layer, room_id, order):
    here, there = [worker.watch(room_id) for worker in workers[:2]]
    layer.sent, layer.is_holding = [], True
    play(server, here.room, Add(1), Add(1), Add(1))
    for held in [layer.sent[index] for index in order]:
        server.run(layer.deliver(*held))
        settle(server)
    server.run(workers[1].broadcast.check())
    settle(server)
    assert there.screen.totals == [1, 2, 3]


def test_workers_that_missed_each_others_arrival_meet_at_the_check(server, workers, layer, room_id):
    layer.is_holding = True
    here, there = [worker.watch(room_id) for worker in workers[:2]]
    layer.is_holding = False
    play(server, here.room, Add(1))
    server.run(workers[1].broadcast.check())
    settle(server)
    play(server, here.room, Add(1))
    assert there.screen.totals == [1, 2]


def test_a_forged_move_or_one_of_another_history_is_not_shown(
    server, workers, layer, room_id, monkeypatch
):
    viewer = workers[0].watch(room_id)
    [(channel, _)], head = layer.sent, viewer.room.head

    def sealed(after):
        move = NewMove(after.move_id, codec.to_row(after.then(Add(666))), {})
        return notices.seal([Notice(room_id, 2, 0, [move], "elsewhere", False, False)])

    genuine = sealed(head)
    messages = [
        sealed(replace(head, move_id=1)),
        genuine | {"sealed": genuine["sealed"][:60] + genuine["sealed"][64:]},
        genuine | {"sealed": b""},
        genuine | {"sealed": 5},
        {"type": "room.changed", "room": room_id, "seq": 2, "stamp": 0},
        ["not", "a", "message"],
    ]
    with monkeypatch.context() as stranger:
        stranger.setattr(notices, "_cipher", lambda: AESGCM(AESGCM.generate_key(256)))
        messages.append(sealed(head))
    for message in messages:
        server.run(layer.deliver(channel, message))
    settle(server)
    play(server, workers[1].load(room_id), Add(1))
    assert viewer.screen.totals == [1]


def test_an_alarm_is_claimed_once_and_is_due_again_if_its_worker_dies(clock, server):
    room = StoredRoom.objects.create(game="no worker has this", alarm=clock.now)

    def claim():
        return server.run(scheduler.db.write(scheduler._claim, [room.pk]))

    assert [claim(), claim()] == [[room.pk], []]
    clock.advance(scheduler.CLAIM)
    assert claim() == [room.pk]


def test_an_alarm_is_left_for_one_check_to_a_worker_with_a_viewer(clock, server, monkeypatch):
    room = StoredRoom.objects.create(game="no worker has this", alarm=clock.now)
    asked = []
    monkeypatch.setattr(scheduler, "_claim", lambda ids: asked.append(ids) or [])

    def checks_until_claimed(watched):
        alarms = scheduler.Scheduler(hub.heartbeat, hub.room, watched)
        alarms._installed = lambda name: GAME
        asked.clear()
        for count in (1, 2, 3):
            server.run(alarms.check())
            if asked:
                return count
        return None

    assert [checks_until_claimed({room.pk}), checks_until_claimed(())] == [1, 2]
