"""simplemma's dictionary forms. It is imported on first use, which many commands never make."""

from collections.abc import Callable
from functools import cache

# Its compact tables take a tenth of the memory and ten times as long. English has a dictionary of
# its own, and asks seldom.
_COMPACT = ("en",)


@cache
def covers(language: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language in SUPPORTED_LANGUAGES


def is_known(word: str, language: str) -> bool:
    import simplemma

    return simplemma.is_known(word, language, low_memory=language in _COMPACT)


def lemma(word: str, language: str) -> str:
    return _lemmatizer(language in _COMPACT)(word, language)


@cache
def _lemmatizer(compact: bool) -> Callable[[str, str], str]:
    """Without the 65,536 answers that simplemma would keep, as our callers keep their own."""
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy

    strategy = DefaultStrategy(low_memory=compact)
    return Lemmatizer(cache_max_size=0, lemmatization_strategy=strategy).lemmatize
