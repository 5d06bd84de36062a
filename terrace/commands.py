"""What all of Terrace's commands share: exit statuses, progress bars and a ready database."""

import errno
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder

from terrace.errors import USER_ERRORS

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class TerraceCommand(BaseCommand):
    # Django's checks import every view, which would double the time that a command takes to start.
    requires_system_checks: list[str] = []
    uses_database = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.uses_database:
                migrate()
            return super().execute(*args, **options)
        except USER_ERRORS as error:
            raise CommandError(str(error)) from error
        except (DatabaseError, InterfaceError, OSError) as error:
            if not (trouble := _machine_trouble(error)):
                raise
            raise CommandError(f"{trouble}, then run the command again.") from error

    def report(self, problems: Iterable[object]) -> None:
        """Name what was skipped on standard error, so that standard output stays data."""
        for problem in problems:
            self.stderr.write(str(problem))


def _machine_trouble(error: BaseException | None) -> str | None:
    """The cause and remedy of a lost database or a full disk. None for a fault of Terrace's.

    The earliest such error tells: rolling back after it often fails too, in less useful words.
    """
    if error is None:
        return None
    if earlier := _machine_trouble(error.__context__):
        return earlier
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        return f"The disk is full ({error.strerror}). Make room"
    # The bare DatabaseError is a connection cut in mid-reply, or a damaged SQLite file.
    if not (isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError):
        return None
    cause = " ".join(str(error).partition("\n")[0].split())
    if connection.vendor == "sqlite":
        file = connection.settings_dict["NAME"]
        return f"Cannot use {file} ({cause}). Check the file and the room on its disk"
    return f"The database failed ({cause}). Check DATABASE_URL, the server and the room on its disk"


def migrate() -> None:
    """Bring the database up to date, so that any command can be the first one run."""
    # By their names alone, since Django's own test would import every migration.
    shipped = {
        (app.label, path.stem)
        for app in apps.get_app_configs()
        for path in Path(app.path).glob("migrations/[0-9]*.py")
    }
    if not shipped.issubset(MigrationRecorder(connection).applied_migrations()):
        call_command("migrate", verbosity=0, interactive=False)


@contextmanager
def progress_bar(label: str, unit: str = "texts") -> Iterator[Callable[[int, int], None]]:
    """A progress callback that draws on standard error once the work has taken a second."""
    from tqdm import tqdm

    with tqdm(desc=label, unit=f" {unit}", delay=1) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total or None
            bar.update(done - bar.n)

        yield show
