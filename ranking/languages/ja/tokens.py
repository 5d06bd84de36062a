"""Japanese, by MeCab with UniDic."""

import re
import unicodedata

from ranking.languages.base import Analysis, Language, Tokens
from ranking.languages.ja.mecab import parse_briefly

_QUOTATION_GOES_ON = re.compile(r"と(?!ころ|ても|き|もかく|にかく|うとう)|って|など|[をがのに、]")


class Japanese(Language):
    unit = "characters"
    name_tags = ("名詞,固有名詞",)
    readings = "furigana"
    typeface = ("ja-JP", "Yu Gothic")

    def tokenise(self, paragraph: str) -> Tokens:
        # Sources differ in the width of their digits and letters. NUL would cut MeCab's input.
        plain = " ".join(unicodedata.normalize("NFKC", paragraph).replace("\0", " ").split())
        fields = parse_briefly(plain)
        return Tokens(fields[0::3], fields[1::3], fields[2::3])

    def terms(self, analysis: Analysis) -> list[str]:
        pairs = zip(analysis.folded, analysis.tokens.lemmas, strict=True)
        return [lemma.casefold() or form for form, lemma in pairs if form[:1].isalnum()]

    def _goes_on(self, before: str, after: str) -> bool:
        """「行こう。」と言った。 is one sentence."""
        return before.endswith(("」", "』")) and bool(_QUOTATION_GOES_ON.match(after))


LANGUAGE = Japanese
