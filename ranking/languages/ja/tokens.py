"""Japanese, by MeCab with UniDic."""

import re
import unicodedata
from itertools import chain
from sys import intern

from ranking.languages.base import Analysis, Language, Tokens
from ranking.languages.ja.mecab import parse
from ranking.memo import Memo

_QUOTATION_GOES_ON = re.compile(r"と(?!ころ|ても|き|もかく|にかく|うとう)|って|など|[をがのに、]")


class Japanese(Language):
    unit = "characters"
    name_tags = ("名詞,固有名詞",)
    readings = "furigana"
    typeface = ("ja-JP", "Yu Gothic")

    def tokenise(self, paragraph: str) -> Tokens:
        # Sources differ in the width of their digits and letters. NUL would cut MeCab's input.
        plain = " ".join(unicodedata.normalize("NFKC", paragraph).replace("\0", " ").split())
        fields = list(chain.from_iterable(_TOKENS.each(parse(plain))))
        return Tokens(fields[0::3], fields[1::3], fields[2::3])

    def terms(self, analysis: Analysis) -> list[str]:
        pairs = zip(analysis.folded, analysis.tokens.lemmas, strict=True)
        return [lemma.casefold() or form for form, lemma in pairs if form[:1].isalnum()]

    def _goes_on(self, before: str, after: str) -> bool:
        """「行こう。」と言った。 is one sentence."""
        return before.endswith(("」", "』")) and bool(_QUOTATION_GOES_ON.match(after))


def _token(line: str) -> tuple[str, str, str]:
    """Surface form, dictionary form, and a tag: part of speech, its kind, inflection, origin."""
    form, part, kind, _, inflection, origin, _, lemma, *_ = line.split("\t")
    return form, form if lemma == form else lemma, intern(f"{part},{kind},{inflection},{origin}")


_TOKENS = Memo(_token, 20_000)
LANGUAGE = Japanese
