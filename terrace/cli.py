"""The entry point of `manage.py` and of the installed `terrace` command."""

import gc
import io
import os
import sys


def main() -> None:
    # Modules and word lists are never garbage, and by default are searched for it many times over.
    gc.set_threshold(50_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "terrace.settings")
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    _accept_any_text()
    try:
        settings.INSTALLED_APPS  # noqa: B018 (reads the settings)
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(f"Terrace cannot start: {error}")
    try:
        execute_from_command_line(sys.argv)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    gc.freeze()  # Python would search them once more on its way out.


def _accept_any_text() -> None:
    """A file or a pipe gets UTF-8, as JSON requires. A terminal shows the rest as escapes."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
