"""simplemma's dictionary forms. It is imported on first use, which many commands never make."""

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
    import simplemma

    return simplemma.lemmatize(word, language, low_memory=language in _COMPACT)
