"""Which paragraphs of a clean text are measured, and in what form."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ranking.languages.junk import is_byline
from ranking.languages.scripts import CJK, CJK_LETTER, CJK_OR_MARK, LETTER, beyond_ascii
from ranking.languages.sentences import ends_sentence
from terrace.documents.cleaning.apparatus import find_publishers_pages
from terrace.documents.cleaning.scripts import BULLET, ITEM, NUMBER, SPEAKER, weight
from terrace.documents.cleaning.translations import split_translation
from terrace.documents.cleaning.worksheets import GAP, find_worksheet_parts
from terrace.documents.document import LeftOut, Omission

_ADDRESS = re.compile(r"[(<（]?(?:https?://|www\.)[!-~]*[\w/=#][)>）]?", re.A)
_MARKER = re.compile(rf"(?:{BULLET}|{NUMBER}|#{{1,6}} )(?=.)")
_BARE_NUMBER = re.compile(r"\d{1,3} ")
_FOOTNOTE = re.compile(r"\[\d{1,3}\]|[(（]注 ?\d{0,2}[)）]")
_CJK_SPACE = re.compile(f" (?:(?<=[{CJK_OR_MARK}] )|(?=[{CJK_OR_MARK}]))")
_CJK_RUN = re.compile(f"[{CJK}]+")
_LATIN_WORD = re.compile("[A-Za-z]{2,}")
_LONGEST_HEADING = 120


def select_prose(text: str) -> tuple[str, list[LeftOut], str]:
    """Return the prose, what was left out of it, and the title if the text has one."""
    paragraphs = text.split("\n\n")
    has_cjk = bool(CJK_LETTER.search(beyond_ascii(text)))
    has_address = "://" in text or "www." in text
    # Headings and speakers are known by their capitals.
    shown = [p[0].upper() + p[1:] for p in paragraphs] if text.islower() else paragraphs
    kinds = _classify(text, shown, has_cjk, has_address)
    kept = [paragraph for i, paragraph in enumerate(paragraphs) if i not in kinds]
    is_cloze = not kept
    if is_cloze:
        # Something must be measured: a cloze text or a bare heading still has a level.
        kept, kinds = [GAP.sub("", paragraph) for paragraph in paragraphs], {}
    left_out = [
        LeftOut("\n".join(paragraphs[i] for i in run), kind)
        for kind, run in groupby(range(len(paragraphs)), kinds.get)
        if kind
    ]
    kept, translation = list(_without_markers(kept)), list[str]()
    if not has_cjk:
        kept, translation = split_translation(kept)
    if translation:
        left_out.append(LeftOut("\n".join(translation), Omission.OTHER_LANGUAGE))
    prose = "\n\n".join(kept)
    if has_address:
        left_out += [LeftOut(address, Omission.ADDRESS) for address in _ADDRESS.findall(prose)]
        prose = _ADDRESS.sub("", prose)
    if "[" in prose or "注" in prose:
        prose = _FOOTNOTE.sub("", prose)
    if has_cjk and " " in prose:
        prose = _CJK_SPACE.sub("", prose)
    if has_address or is_cloze or "[" in text:
        prose = _close_up(prose)
    title = next((paragraphs[i] for i in _front(kinds) if kinds[i] is Omission.HEADING), "")
    return prose if LETTER.search(prose) else text, left_out, title.lstrip("# ")


def _without_markers(paragraphs: list[str]) -> Iterator[str]:
    """A bare number is a marker only as part of a count: 1, 2, 3."""
    counted = sum(text[:2] in ("1 ", "2 ") for text in paragraphs) > 1
    last = 0
    for text in paragraphs:
        number = _BARE_NUMBER.match(text) if counted else None
        if number and last < int(number[0]) <= last + 3:
            last = int(number[0])
            yield text[number.end() :]
        else:
            yield text[marker.end() :] if (marker := _MARKER.match(text)) else text


def _close_up(prose: str) -> str:
    lines = (line.replace("  ", " ").replace(" .", ".").strip() for line in prose.split("\n\n"))
    return "\n\n".join(line for line in lines if line)


def _front(kinds: dict[int, Omission]) -> range:
    """The paragraphs above the first that is measured."""
    return range(next(i for i in range(len(kinds) + 1) if i not in kinds))


def _classify(
    text: str, paragraphs: list[str], has_cjk: bool, has_address: bool
) -> dict[int, Omission]:
    kinds = find_worksheet_parts(text, paragraphs) | find_publishers_pages(paragraphs)
    for i, paragraph in enumerate(paragraphs):
        if i in kinds:
            continue
        if not LETTER.search(paragraph):
            kinds[i] = Omission.NO_WORDS
        elif len(paragraph) <= _LONGEST_HEADING and is_byline(paragraph):
            kinds[i] = Omission.BYLINE
        elif has_address and _is_address(paragraph):
            kinds[i] = Omission.ADDRESS
    # Whatever its punctuation, a short first line above a byline is the title.
    if (
        0 not in kinds
        and len(paragraphs[0]) < 80
        and len(paragraphs) > 2
        and kinds.get(1) is Omission.BYLINE
    ):
        kinds[0] = Omission.HEADING
    rest = {i: paragraph for i, paragraph in enumerate(paragraphs) if i not in kinds}
    if has_cjk and len(rest) > 1:
        other = [i for i in _other_script(rest) if i or not _is_bilingual_title(paragraphs[0])]
        kinds |= dict.fromkeys(other, Omission.OTHER_LANGUAGE)
        rest = {i: paragraph for i, paragraph in rest.items() if i not in kinds}
    return kinds | dict.fromkeys(_headings(rest), Omission.HEADING)


def _is_address(paragraph: str) -> bool:
    words, addresses = _ADDRESS.subn("", paragraph)
    return addresses > 0 and weight(words) < 25


def _other_script(paragraphs: dict[int, str]) -> list[int]:
    """Translations and instructions: Latin script in a Chinese or Japanese text, or the reverse."""
    latin = {i: len(_LATIN_WORD.findall(text)) for i, text in paragraphs.items()}
    if not any(latin.values()):
        return []
    cjk = {i: sum(map(len, _CJK_RUN.findall(text))) for i, text in paragraphs.items()}
    if sum(cjk.values()) > 2 * sum(latin.values()):
        return [i for i in paragraphs if latin[i] > max(1, 2 * cjk[i])]
    return [i for i in paragraphs if cjk[i] > 2 * latin[i]]


def _headings(paragraphs: dict[int, str]) -> list[int]:
    """A few short lines without a full stop, in a text that otherwise uses full stops."""
    bare = [i for i, text in paragraphs.items() if _looks_like_heading(text)]
    if any(SPEAKER.match(paragraphs[i]) for i in bare):
        speakers = Counter(
            match[0] for text in paragraphs.values() if (match := SPEAKER.match(text))
        )
        bare = [
            i for i in bare if not (match := SPEAKER.match(paragraphs[i])) or speakers[match[0]] < 2
        ]
    first = next(iter(paragraphs), 0)
    if len(paragraphs) > 1 and first not in bare[:1] and _is_title(paragraphs[first]):
        bare.insert(0, first)
    if not bare or 2 * sum(len(paragraphs[i]) for i in bare) > sum(map(len, paragraphs.values())):
        return []
    candidates = set(bare)
    headings: list[int] = []
    for is_bare, group in groupby(paragraphs, candidates.__contains__):
        run = list(group)
        if (is_bare and run[0] == first and len(run) <= 6) or (
            is_bare and len(run) <= 2 and _stands_apart(paragraphs, run)
        ):
            headings += run
    return headings


def _looks_like_heading(text: str) -> bool:
    if len(text) > _LONGEST_HEADING or ends_sentence(text) or weight(text) > _LONGEST_HEADING:
        return False
    if text[0].islower() or text[-1] in ",;:、，：；—–-\"”'’»" or "。" in text:
        return False
    if len(text) > 70 and ". " in text:
        return False
    return not ITEM.match(text) or text[0].isdigit() or (text[0].isalpha() and text[2:].isupper())


def _is_title(text: str) -> bool:
    """A title that asks or exclaims is known by its capitals: "Why Do Cats Purr?"."""
    if len(text) > 80 or text[-1] not in "?!" or not text[0].isalpha() or SPEAKER.match(text):
        return False
    words = [word for word in text.split() if len(word) > 3]
    return len(words) > 1 and "," not in text and all(word[0].isupper() for word in words)


def _is_bilingual_title(text: str) -> bool:
    return _looks_like_heading(text) and bool(CJK_LETTER.search(text) and _LATIN_WORD.search(text))


def _stands_apart(paragraphs: dict[int, str], run: list[int]) -> bool:
    """Not a line of verse, nor a turn in a dialogue, that merely lacks its punctuation."""
    before, after = paragraphs.get(run[0] - 1, "."), paragraphs.get(run[-1] + 1, ".")
    if SPEAKER.match(paragraphs[run[0]]) and (SPEAKER.match(before) or SPEAKER.match(after)):
        return False
    if not ends_sentence(before) and not ITEM.match(before):
        return False
    return weight(after) > 60 or after == "." or len(after) > 1.5 * len(paragraphs[run[-1]])
