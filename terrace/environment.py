"""What the settings need from the machine: its variables, `settings.env` and private files."""

import os
import stat
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream


class Secret(str):
    """A setting that error reports do not show."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "'********'" if self else "''"


class Environment(environ.Env):
    """Remembers which names were asked for, so that a misspelt one in the file can be refused."""

    def __init__(self) -> None:
        super().__init__()
        self._asked: set[str] = set()
        self._lines: dict[str, str] = {}

    def get_value(self, var: str, *args: Any, **kwargs: Any) -> Any:
        self._asked.add(var)
        return super().get_value(var, *args, **kwargs)

    def read_file(self, path: Path) -> None:
        """Add the file's variables to those that are not set. No error quotes a value."""
        try:
            # Notepad may start the file with a byte order mark.
            text = path.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return
        except UnicodeError as error:
            raise ImproperlyConfigured(f"Save {path} as UTF-8.") from error
        values = {}
        for name, value, (source, first), failed in parse_stream(StringIO(text)):
            blank_lines = source.removesuffix(source.lstrip()).count("\n")
            line = f"Line {first + blank_lines} of {path}"
            if failed or (name and (value is None or not name.isidentifier())):
                raise ImproperlyConfigured(f"{line} must look like NAME=value, or start with #.")
            if name in self._asked:  # It was needed to find this file.
                if Path(value or "").resolve() != path.parent:
                    raise ImproperlyConfigured(f"{line}: set {name} in the environment instead.")
            elif name:
                values[name], self._lines[name] = value, line
        for name, value in values.items():
            self.ENVIRON.setdefault(name, value)

    def refuse_unknown_names(self) -> None:
        """Names that are like none of Terrace's, such as PGPASSWORD, are for its libraries."""
        for name, line in self._lines.items():
            if name in self._asked:
                continue
            alike = get_close_matches(name.upper(), self._asked, n=1, cutoff=0.85)
            if alike or name.upper().startswith("TERRACE"):
                advice = f"Did you mean {alike[0]}?" if alike else "Remove or correct it."
                raise ImproperlyConfigured(f"{line}: there is no setting {name}. {advice}")


def keep_private(path: Path) -> None:
    """Take other users' rights to a file away, where this user may."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & 0o700)


def keep_database_private(path: Path) -> None:
    """Make or mend a SQLite file. SQLite gives the journals that it makes the file's own mode."""
    with suppress(OSError):
        # Never opens an existing file, as closing it would release this process's locks on it.
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    for suffix in ("", "-wal", "-shm"):
        keep_private(Path(f"{path}{suffix}"))
