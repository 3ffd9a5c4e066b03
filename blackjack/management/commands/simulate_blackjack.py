"""`parlour simulate_blackjack`: the house edge of any table, by playing it."""

import secrets
import signal
from argparse import ArgumentParser
from collections import defaultdict
from multiprocessing import get_context
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from blackjack import simulation
from blackjack.rules.options import Options
from blackjack.rules.state import MAX_PLAYERS
from blackjack.simulation import Batch, Tallies, Tally
from blackjack.wire.fields import read_options
from rooms.rules import Refusal

MAX_HANDS = 10**10
Z_95 = 1.96


class Command(BaseCommand):
    help = "Lets the bot play blackjack on every core, and prints the house edge of each bet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--hands", type=int, default=1_000_000, help="how many to play (default: 1,000,000)")
        add("--options", default="{}", help="""as for create_game: '{"dealer_peeks": true}'""")
        add("--seats", type=int, default=1, choices=range(1, MAX_PLAYERS + 1), help="hands a round")
        add("--seed", type=int, help="repeats a run (default: a new one)")
        add("--jobs", type=int, help="how many cores to use (default: all)")

    def handle(
        self, *args: Any, hands: int, seats: int, seed: int | None, jobs: int | None, **given: Any
    ) -> None:
        if not 1 <= hands <= MAX_HANDS:
            raise CommandError(f"--hands must be from 1 to {MAX_HANDS:,}")
        if jobs is not None and jobs < 1:
            raise CommandError("--jobs must be at least 1")
        options = self.read(given["options"])
        seed = secrets.randbits(32) if seed is None else seed
        chosen = msgspec.json.encode(options).decode()
        self.stdout.write(f"Options {chosen}, seats {seats}, seed {seed}")
        self.stdout.flush()
        self.report(self.play(list(simulation.batches(options, hands, seats, seed)), jobs))

    def read(self, text: str) -> Options:
        try:
            return read_options(msgspec.json.decode(text), "--options")
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise CommandError("""--options must be JSON, such as '{"decks": 2}'""") from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def play(self, batches: list[Batch], jobs: int | None) -> Tallies:
        totals: Tallies = defaultdict(Tally)
        console = Console(stderr=True)
        # Ctrl-C reaches the workers too, and is for this process to answer.
        deaf = (signal.SIGINT, signal.SIG_IGN)
        with get_context("spawn").Pool(jobs, signal.signal, deaf) as pool:
            for tallies in track(
                pool.imap_unordered(simulation.play, batches),
                "Dealing",
                total=len(batches),
                console=console,
                transient=True,
                disable=not console.is_terminal,
            ):
                for name, tally in tallies.items():
                    totals[name] += tally
        return totals

    def report(self, tallies: Tallies) -> None:
        row = "{:<14}{:>14}{:>12}{:>16}   {}".format
        self.stdout.write(row("Bet", "Placed", "House edge", "Standard error", "95% interval"))
        for name in sorted(tallies, key=lambda name: (name != "main", name)):
            tally = tallies[name]
            edge, error = tally.edge, tally.standard_error
            interval = f"{edge - Z_95 * error:.3%} to {edge + Z_95 * error:.3%}"
            self.stdout.write(row(name, f"{tally.bets:,}", f"{edge:.3%}", f"{error:.3%}", interval))
