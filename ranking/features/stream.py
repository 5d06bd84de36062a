"""A text as arrays with one entry for each word, which is what makes the measures cheap."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np

from ranking.arrays import Flags, Floats, Integers
from ranking.features.lexicon import EXCLAMATION, NUMBER, QUOTE, SYMBOL, UNKNOWN, Lexicon
from ranking.languages import Analysis

#: A word that comes back within this many words counts for less.
WINDOW = 100
_COMMONEST_NAME = 5.6  # zipf; anything commoner is a plain word with a capital, like "I"


@dataclass(frozen=True)
class Stream:
    #: How often each kind of mark occurs, by its row in the lexicon.
    marks: Integers
    #: The number of words in each sentence.
    sentences: Integers
    #: Whether a stop or a quotation mark ends it. A heading has none, nor has a text that is cut.
    finished: Flags
    #: The length of every token, marks included, and each word's index among them.
    token_lengths: Integers
    positions: Integers
    #: Each word's row in the lexicon.
    rows: Integers
    names: Flags
    #: The distance back to the word's last use. A first use counts back around the text's end.
    gaps: Integers
    #: The word's weight, which is lower the sooner it is repeated: its gap as a share of WINDOW.
    novelty: Floats

    @property
    def different_words(self) -> int:
        """Gaps wrap around, so those of each different word add up to the text's length."""
        return int(self.gaps.sum()) // len(self.gaps)


def read_stream(analysis: Analysis, lexicon: Lexicon) -> Stream:
    """The stream of a text that has at least one word."""
    keys = analysis.tokens.lemmas or analysis.folded
    count = len(keys)
    rows = np.fromiter(map(lexicon.rows.get, keys, repeat(UNKNOWN)), np.intp, count)
    # A word is told by its row, and an unlisted one by a number below zero.
    identities, unlisted = rows.copy(), dict[str, int]()
    unknown, folded = (rows == UNKNOWN).nonzero()[0].tolist(), analysis.folded
    rows[unknown] = [_kind(folded[index][:1]) for index in unknown]
    identities[unknown] = [unlisted.setdefault(keys[i], -1 - i) for i in unknown]
    positions = (rows >= NUMBER).nonzero()[0]
    marks = np.bincount(np.minimum(rows, NUMBER), minlength=NUMBER)
    bounds = _sentence_bounds(analysis, rows, positions)
    ended = np.zeros(len(positions) + 1, np.bool_)
    ended[positions.searchsorted(((rows <= EXCLAMATION) | (rows == QUOTE)).nonzero()[0])] = True
    identities = identities[positions]
    lengths = np.fromiter(map(len, folded), np.intp, count)
    rows = rows[positions]
    names = _names(analysis, positions, bounds[:-1], identities, rows)
    names &= (lexicon.columns["zipf"][rows] <= _COMMONEST_NAME) & (rows != NUMBER)
    gaps = _gaps(identities)
    novelty = np.minimum(gaps, WINDOW) / min(len(gaps), WINDOW)
    sentences, finished = bounds[1:] - bounds[:-1], ended[bounds[1:]]
    return Stream(marks, sentences, finished, lengths, positions, rows, names, gaps, novelty)


def _kind(first: str) -> int:
    """The row of an unlisted token that starts so."""
    return UNKNOWN if first.isalpha() else NUMBER if first.isalnum() else SYMBOL


def _sentence_bounds(analysis: Analysis, rows: Integers, positions: Integers) -> Integers:
    """The index of each sentence's first word, and then the number of words.

    `Language.sentences` keeps a quotation whole, which would make a dialogue look like a few long
    sentences, and make the score depend on the style of the quotes.
    """
    forms, abbreviations = analysis.tokens.forms, analysis.rules.abbreviations
    stops = (rows[: positions[-1]] <= EXCLAMATION).nonzero()[0]
    following = positions.searchsorted(stops)
    bounds = set(positions.searchsorted(analysis.token_starts).tolist())
    for stop, word, position in zip(
        stops.tolist(), following.tolist(), positions[following].tolist(), strict=True
    ):
        before, after = forms[stop - 1], forms[position]
        inside_word = forms[stop] == "." and (
            before.lower() in abbreviations
            or (before[-1].isupper() and before[-2:-1] in ("", "."))  # an initial, or U.S.
            or (before.isdigit() and after.isdigit())  # MeCab splits 3.5
        )
        if not inside_word and not after[0].islower():
            bounds.add(word)
    return np.array(sorted(bounds), dtype=np.intp)


def _names(
    analysis: Analysis, positions: Integers, starts: Integers, identities: Integers, rows: Integers
) -> Flags:
    forms, tags = analysis.tokens.forms, analysis.tokens.tags
    if tags:
        tagged = {tag for tag in set(tags) if tag.startswith(analysis.rules.name_tags)}
        return np.frombuffer(bytes(map(tagged.__contains__, tags)), np.bool_)[positions]
    capital = ~np.frombuffer(bytes(map(str.islower, forms)), np.bool_)[positions]
    # Capitals say nothing in a text that is all capitals, or in a script that has no case.
    if not analysis.rules.capitalises_names or np.count_nonzero(capital) / len(capital) > 0.8:
        return np.zeros_like(capital)
    sure = capital.copy()
    sure[starts] = False
    # A sentence's first word is a name if it is one elsewhere, or is not a known word.
    names = set(identities[sure].tolist())
    sure[starts] = [identity in names for identity in identities[starts].tolist()]
    return capital & (sure | (rows == UNKNOWN))


def _gaps(identities: Integers) -> Integers:
    """Each word's gap. Wrapping around gives a text the same gaps as that text written twice."""
    count = len(identities)
    paired = np.sort(identities << 32 | np.arange(count))  # quicker than a stable argsort
    grouped, order = paired >> 32, paired & 0xFFFFFFFF
    lasts = np.concatenate((grouped[1:] != grouped[:-1], [True])).nonzero()[0]
    previous = np.concatenate(([0], order[:-1]))
    previous[np.concatenate(([0], lasts[:-1] + 1))] = order[lasts] - count
    gaps = np.empty_like(order)
    gaps[order] = order - previous
    return gaps
