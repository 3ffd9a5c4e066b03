"""The `parlour` command: Django's, with a database that sets itself up and one-line errors."""

import gc
import os
import signal
import subprocess
import sys
from tempfile import TemporaryDirectory

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from config.environment import data_path
from config.ops.database import migrate, one_line

# These need no tables, or are about migrating them.
NEED_NO_MIGRATION = {
    "check",
    "collectstatic",
    "dbshell",
    "diffsettings",
    "makemigrations",
    "migrate",
    "showmigrations",
    "sqlmigrate",
}
# These have no use for the data folder at all.
NEED_NO_DATA_FOLDER = {"--version", "help", "simulate_blackjack", "startapp", "version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command in NEED_NO_DATA_FOLDER or not {"-h", "--help"}.isdisjoint(sys.argv):
        # Loading the settings makes a database and a secret key, so these get ones to throw away.
        with TemporaryDirectory() as scratch:
            os.environ["PARLOUR_DATA"] = scratch
            _run(needs_tables=False)
    else:
        if not data_path().exists():
            _refuse_if_unknown(command)
        _run(needs_tables=command not in NEED_NO_MIGRATION)


def _refuse_if_unknown(command: str) -> None:
    """Asks another process, since finding the commands here would make the data folder."""
    asked = subprocess.run(
        [sys.executable, "-P", "-m", "config.cli", "help", command], capture_output=True, text=True
    )
    if asked.stderr.startswith("Unknown command"):
        sys.exit(asked.stderr.splitlines()[0])


def _run(*, needs_tables: bool) -> None:
    try:
        _set_up()
        if needs_tables and sys.argv[1] in get_commands():
            migrate()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"parlour: {error}")
    except OperationalError as error:
        sys.exit(f"parlour: cannot use the database: {one_line(error)}")
    except KeyboardInterrupt:
        print("parlour: interrupted", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)


def _set_up() -> None:
    """What is imported stays for good, and looking for garbage in it would slow every start."""
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()


if __name__ == "__main__":
    main()
