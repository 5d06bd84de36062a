"""Reading orders, word lists and templates before serving, so that the first search is quick."""

import ctypes
import gc
import platform
from contextlib import suppress

from django.conf import settings
from django.template.loader import get_template
from django.urls import reverse

from ranking.glossary import mark_words
from terrace.documents import clean_text, require_prose
from terrace.errors import NotReady
from terrace.library.queries import open_collections
from terrace.search.examples import examples_in
from terrace.search.reasons import middle_of

_M_ARENA_MAX = -8
_OBJECTS_BETWEEN_COLLECTIONS = 2_000  # Python's own default since 3.13


def warm_up() -> None:
    _share_one_heap()
    reverse("home")
    for folder in ("search", "classroom"):
        for template in (settings.ASSETS_DIR / "templates" / folder).glob("*.html"):
            get_template(f"{folder}/{template.name}")
    require_prose(clean_text(examples_in("en")[0]["text"]))
    collections = open_collections()
    # A tokeniser takes up to 150 MB. Where there are real collections, starters load on first use.
    only_starters = all(one.starter for one in collections)
    for collection in collections:
        with suppress(NotReady):
            collection.scale()  # The home page lists every language's levels.
            if only_starters or not collection.starter:
                len(collection.passages)
                middle_of(collection)
        for example in [] if collection.starter else examples_in(collection.language)[:1]:
            mark_words(example["text"], collection.language)
    # Frozen, all this is skipped by the garbage collector, which would otherwise pause searches.
    gc.collect()
    gc.freeze()
    # Requests leave cycles that hold whole pages. At a command's pace of collecting (cli.py),
    # some would stay for thousands of requests.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _share_one_heap() -> None:
    """glibc gives each thread a heap, which stays as large as its largest request made it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
