"""The table of scripts. Each string is for use inside a character class."""

import re

#: Kanji and hanzi.
HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
#: The part of them that a comparator's stored table of characters has a row for.
TABLED_HAN = range(0x3400, 0xA000)
#: 々, 〆 and 〇, which are written among them and read like them.
HAN_SIGNS = "\u3005-\u3007"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
KANA = HIRAGANA + KATAKANA
HANGUL = "\uac00-\ud7a3"
CJK = HAN + HAN_SIGNS + KANA
CJK_OR_MARK = CJK + "\u3001-\u303f\u30fb\uff01-\uff65"
#: Thai, Lao, Burmese and Khmer, which also go without spaces between words.
SOUTHEAST_ASIAN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
#: What Python's \w leaves out of a word: soft hyphens, combining accents, vowel signs, joiners.
INSIDE_WORDS = "\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u0670\u0900-\u0963\u0966-\u0dff\u200c\u200d"

HAN_LETTER = re.compile(f"[{HAN}]")
CJK_LETTER = re.compile(f"[{CJK}]")
UNSPACED = re.compile(f"[{CJK_OR_MARK}]")
LETTER = re.compile(r"[^\W\d_]")

_PLAIN = bytes(range(32, 127)) + b"\n"


def beyond_ascii(text: str) -> str:
    """A text's characters other than printable ASCII and line feeds: few, and quick to search."""
    return (
        text.encode(errors="surrogatepass").translate(None, _PLAIN).decode(errors="surrogatepass")
    )
