"""SQLite overwrites deleted rows (see the settings), but its log keeps their old pages."""

from django.db import connection, transaction


def wipe_deleted_rows() -> None:
    """After the commit. It waits for no reader: the next call empties a log that is in use now."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_empty_the_log, robust=True)


def _empty_the_log() -> None:
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=0")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience:d}")
