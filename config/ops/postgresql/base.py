"""Django's PostgreSQL backend, with a timeout on every call once the process is serving.

Psycopg documents no timeout on the client's side, so this wraps its `Connection.wait`.
"""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.conf import settings
from django.db.backends.postgresql import base
from django.db.transaction import TransactionManagementError
from psycopg.pq import TransactionStatus

from config.ops import database

SNAPSHOT_SECONDS = 300


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> psycopg.Connection[Any]:
        connection: psycopg.Connection[Any] = super().get_new_connection(conn_params)
        connection.prepare_threshold = 0  # Django turns this off. Its own cursors never prepare.
        if database.is_serving.is_set():
            is_snapshot = self.alias == "snapshot"
            _limit(connection, SNAPSHOT_SECONDS if is_snapshot else settings.DATABASE_SECONDS)
        return connection

    def commit(self) -> None:
        """After a failed statement, PostgreSQL would answer by rolling back, with no error."""
        if self.connection and self.connection.info.transaction_status == TransactionStatus.INERROR:
            raise TransactionManagementError("A statement failed in this transaction")
        super().commit()

    def execute_prepared(self, sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
        """For a statement that runs very often: PostgreSQL parses and plans it only once."""
        self.ensure_connection()
        self.validate_no_broken_transaction()
        with self.wrap_database_errors:
            cursor = psycopg.Cursor(self.connection).execute(sql, parameters, prepare=True)
            return [] if cursor.rownumber is None else cursor.fetchall()


def _limit(connection: psycopg.Connection[Any], seconds: int) -> None:
    wait = connection.wait

    def wait_or_hang_up(gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """A database that has hung enforces no timeout, and its machine still answers TCP."""
        try:
            return wait(gen, interval, seconds + 1)
        except psycopg.OperationalError:
            if connection.info.transaction_status != TransactionStatus.ACTIVE:
                raise  # The database answered, or the connection broke.
            connection.close()
            raise psycopg.OperationalError(f"no answer in {seconds} seconds") from None

    connection.wait = wait_or_hang_up  # type: ignore[method-assign]
    connection.autocommit = True
    # A worker that hangs in a transaction loses its locks before those who wait for them give up.
    connection.execute(
        f"SET statement_timeout = {seconds * 1000};"
        f" SET idle_in_transaction_session_timeout = {seconds * 400}"
    )
