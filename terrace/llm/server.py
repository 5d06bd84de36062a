"""Which server and model the settings name. The address may hold a key, and is never shown."""

import hashlib
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from lessons.llm import LanguageModel
from terrace.errors import NotReady


def is_configured() -> bool:
    return bool(settings.TERRACE_LLM_URL)


def require_configured() -> None:
    if not is_configured():
        raise NotReady(
            _("No language model is set up. It needs TERRACE_LLM_URL and TERRACE_LLM_MODEL.")
        )


def server_name() -> str:
    """For the buttons that send a text: "llama3 at localhost:11434"."""
    return _("%(model)s at %(host)s") % {"model": settings.TERRACE_LLM_MODEL, "host": _host()}


def identity() -> str:
    """Changes with the server or the model, but not with the key."""
    named = f"{_host()} {urlsplit(settings.TERRACE_LLM_URL).path.rstrip('/')}"
    return hashlib.sha256(f"{named} {settings.TERRACE_LLM_MODEL}".encode()).hexdigest()


def credentials() -> tuple[str, str, str]:
    """The arguments of a LanguageModel."""
    require_configured()
    return settings.TERRACE_LLM_URL, settings.TERRACE_LLM_MODEL, settings.TERRACE_LLM_KEY


def connect(pulse: Callable[[], None] = lambda: None) -> LanguageModel:
    return LanguageModel(*credentials(), pulse=pulse)


def _host() -> str:
    return urlsplit(settings.TERRACE_LLM_URL).netloc.rpartition("@")[2]
