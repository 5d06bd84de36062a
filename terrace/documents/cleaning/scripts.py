"""The marks that open a line, and the measures of it that several steps use."""

import re

from ranking.languages.scripts import CJK, UNSPACED

BULLET = r"[•◦▪▫■□●○◆◇★☆►▶➢➤✓✔☐‣⁃・·※] ?|[-*+] "
NUMBER = (
    r"(?:\d{1,3}[.)] |\d{1,3}[.)](?=[^\W\d_])|\d{1,3}[、。．）](?!\d)"
    r"|[(（\[]\d{1,3}[)）\]]|[①-⑳]) ?"
)
SPEAKER = re.compile(
    rf"[A-ZÀ-Ý][\w.'’-]{{0,15}}(?: [\w.'’-]{{1,15}})? ?[:：](?!\d)|[{CJK}]{{1,6}}[:：]"
)
ITEM = re.compile(rf"{BULLET}|{NUMBER}|\(?[a-hA-H][.)] |[–—] ")


def first_word(line: str) -> int:
    """How many characters must fit on a line together: Chinese and Japanese break anywhere."""
    word = line.partition(" ")[0]
    unspaced = None if word.isascii() else UNSPACED.search(word)
    return unspaced.start() if unspaced else len(word)


def weight(text: str) -> int:
    """Length in Latin letters: a Chinese or Japanese character says as much as three."""
    return len(text) if text.isascii() else len(text.encode())
