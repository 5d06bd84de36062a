"""Adapting a text: draft, choose and check each piece, and draft again where the level is missed.

The model always works from the original, as facts drift when it rewrites its own rewriting.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from lessons.adapting import facts, prompts
from lessons.adapting.choosing import Gauge
from lessons.adapting.lines import Line, content_words
from lessons.adapting.values import Adaptation, Doubt, NothingFit, Rewrite, Wish
from lessons.hurdles import listed_level
from lessons.llm import LanguageModel
from lessons.material import Material
from ranking.comparator import Comparator
from ranking.errors import RankingError
from ranking.languages import get_language
from ranking.languages.folders import read_table

Progress = Callable[[Sequence[Rewrite], int, int], None]

MOST_CHARACTERS = 30_000
DRAFTS = 3
FURTHER_ROUNDS = 2
FURTHER_DRAFTS = 2
_WORTH_A_ROUND = 0.25  # the steps that a round must gain for another to follow
# A small model keeps this much apart, line by line.
_PIECE_LINES, _PIECE_BYTES = 7, 900
# Each request repeats the instructions, so short paragraphs go together.
_FEWEST_LINES = 4
_MOST_HARD_WORDS = 12
_MOST_KNOWN_WORDS = 150  # a longer list is used only to choose among drafts
_LEAST_KEPT = 0.1  # of the original's words, in a draft that is about the same thing


def adapt(
    text: str,
    wish: Wish,
    comparator: Comparator,
    model: LanguageModel,
    progress: Progress = lambda rewrites, done, total: None,
) -> Adaptation:
    """`text` has blank lines between its paragraphs. One that is easy enough stays as it is."""
    if not any(map(str.isalpha, text)) or len(text) > MOST_CHARACTERS:
        raise RankingError(f"A text to adapt needs words, and at most {MOST_CHARACTERS:,} letters.")
    labels = [marker.label for marker in wish.scale.markers]
    if wish.level not in labels:
        raise RankingError(f'There is no level "{wish.level}". Use one of: {", ".join(labels)}.')
    return _Adapter(text, wish, comparator, model).run(progress)


class _Adapter:
    def __init__(self, text: str, wish: Wish, comparator: Comparator, model: LanguageModel) -> None:
        self.wish, self.model, self.language = wish, model, comparator.language
        self.gauge = Gauge(comparator, wish)
        self.material = Material(text, self.language, listed_level(wish.level, self.language))
        self.paragraphs = text.split("\n\n")
        manners = read_table(self.language, "adapting").get("manners", range(4))
        self.manner = manners[min(self.material.reached, len(manners) - 1)]
        self.lines: list[Line] = []

    def run(self, progress: Progress) -> Adaptation:
        waiting = [
            Line(one.text, one.paragraph, self.material.text, self.language, self.wish)
            for one in self.material.sentences
        ]
        total = len(self.paragraphs)
        progress((), 0, total)
        while piece := self._next_piece(waiting):
            del waiting[: len(piece)]
            self.lines += piece
            if self.gauge.steps_above(piece) >= 0.5:
                self._draft(piece, self.manner, DRAFTS)
                self._require_fit(piece)
                self._settle(piece, piece)
            done = waiting[0].paragraph - 1 if waiting else total
            progress(self._rewrites(done), done, total)
        for round_number in range(1, FURTHER_ROUNDS + 1):
            distance = abs(self.gauge.steps_above(self.lines))
            if self.gauge.misses(self.lines):
                self._go_further(round_number)
            if distance - abs(self.gauge.steps_above(self.lines)) < _WORTH_A_ROUND:
                break
        if self.gauge.steps_above(self.lines) >= 0.5 and not self._changed():
            raise NothingFit("unchanged")
        score = self.gauge.score(self.gauge.text_of(self.lines))
        level = self.wish.scale.level(score)
        return Adaptation(self._rewrites(total), level, level == self.wish.level, score)

    def _next_piece(self, waiting: Sequence[Line]) -> list[Line]:
        """The next few sentences, while the wished length has room for most of each."""
        measure = get_language(self.language).length
        room = (self.wish.length or MOST_CHARACTERS) - measure(self.gauge.text_of(self.lines))
        piece: list[Line] = []
        for line in next(_pieces(waiting), []):
            if (piece or self.lines) and room < measure(line.original) / 2:
                break
            piece.append(line)
            room -= measure(line.original)
        return piece

    def _draft(self, lines: Sequence[Line], manner: int, count: int) -> None:
        hard = dict.fromkeys(word for line in lines for word in line.hard_words(line.original))
        known = sorted(self.wish.known.words) if self.wish.known else []
        drafts = prompts.rewrite(
            self.model,
            [line.original for line in lines],
            self.language,
            min(max(manner, 0), len(prompts.MANNERS) - 1),
            list(hard)[:_MOST_HARD_WORDS],
            known if len(known) <= _MOST_KNOWN_WORDS else [],
            count,
        )
        words = frozenset().union(*(line.unchanged.words for line in lines))
        for draft in drafts:
            kept = words & content_words(" ".join(draft), self.language)
            # In the place of a draft that is out of order, the lines are refused as unrelated.
            for line, text in zip(lines, draft or [one.original for one in lines], strict=True):
                line.offer(text, is_related=len(kept) >= _LEAST_KEPT * len(words))

    def _require_fit(self, piece: Sequence[Line]) -> None:
        """One more try, and no more tokens are spent on a model that cannot do it."""

        def bare() -> list[Line]:
            return [line for line in piece if line.refused and len(line.wordings) == 1]

        if 2 * len(bare()) > len(piece):
            self._draft(bare(), self.manner, DRAFTS)
        if 2 * len(bare()) > len(piece) and not self._changed():
            causes = sum((line.refused for line in piece), Counter[str]())
            raise NothingFit(causes.most_common(1)[0][0])

    def _settle(self, lines: Sequence[Line], free: Sequence[Line]) -> None:
        """Choose, and have the model check the choice. A doubted wording gets one replacement."""
        doubted = free
        for _ in range(2):
            self.gauge.choose(lines, doubted, checked=False)
            for line in doubted:
                wording = line.chosen
                if not (wording.checked or wording.new_facts):
                    wording.support = prompts.support(
                        self.model, self._evidence(line), wording.text
                    )
                wording.checked = True
            doubted = [line for line in doubted if line.chosen.doubts]
        self.gauge.choose(lines, free, checked=True)

    def _evidence(self, line: Line) -> str:
        """Its sentence, after any earlier one from which it has taken a name."""
        taken = facts.new_names(line.chosen.text, line.original, self.language)
        earlier = [one.original for one in self.lines[: self.lines.index(line)]]
        naming = [one for one in earlier if any(name in one for name in taken)]
        return self.gauge.joint.join([*naming[-1:], line.original])

    def _go_further(self, round_number: int) -> None:
        """Draft the half of the lines that are furthest from the level again."""
        too_hard = self.gauge.steps_above(self.lines) > 0
        lines = self.lines if too_hard else self._changed()
        furthest = sorted(lines, key=lambda line: self.gauge.score(line.chosen.text))
        worst = (furthest[::-1] if too_hard else furthest)[: (len(lines) + 1) // 2]
        manner = self.manner + (-round_number if too_hard else round_number)
        for piece in _pieces([line for line in self.lines if line in worst]):
            if self.gauge.misses(self.lines):
                self._draft(piece, manner, FURTHER_DRAFTS)
                self._settle(self.lines, piece)

    def _changed(self) -> list[Line]:
        return [line for line in self.lines if line.chosen is not line.unchanged]

    def _rewrites(self, count: int) -> tuple[Rewrite, ...]:
        rewrites = []
        for number, original in enumerate(self.paragraphs[:count], 1):
            text, doubts = "", []
            for line in (line for line in self.lines if line.paragraph == number):
                text += self.gauge.joint * bool(text) + line.chosen.text
                start = len(text) - len(line.chosen.text)
                doubts += [Doubt(start, len(text), *doubt) for doubt in line.chosen.doubts]
            rewrites.append(Rewrite(original, text, tuple(doubts)))
        return tuple(rewrites)


def _pieces(lines: Sequence[Line]) -> Iterator[list[Line]]:
    piece: list[Line] = []
    for line in lines:
        size = sum(len(one.original.encode()) for one in (*piece, line))
        is_enough = len(piece) >= _FEWEST_LINES and line.paragraph != piece[-1].paragraph
        if piece and (is_enough or len(piece) == _PIECE_LINES or size > _PIECE_BYTES):
            yield piece
            piece = []
        piece.append(line)
    if piece:
        yield piece
