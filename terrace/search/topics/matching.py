"""The texts that are about a topic. The index proposes them by BM25, and each is then read."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from django.db import connection
from django.db.models.functions import Left
from django.utils.translation import gettext as _

from ranking.languages import get_language
from ranking.topics.aboutness import CHARACTERS_READ, is_about, may_be_about
from ranking.topics.query import Query
from ranking.topics.snippets import Highlighter
from terrace.errors import InputError
from terrace.library.analysis import one_line
from terrace.library.filters import Condition, Filters
from terrace.library.models import ShelfText
from terrace.library.parallel import batched
from terrace.library.queries import OpenCollection
from terrace.search.cards import Card, Cards, Hit
from terrace.search.places import Place
from terrace.search.shelf import shelf_scores
from terrace.search.topics.proposals import Match, Proposals, Scores

LONGEST_QUERY = 500
MOST_KEYWORDS = 40
# BM25 puts the texts that dwell on a topic early, so this many misses in a row end the reading.
PATIENCE = 40
BATCH = 20
# Where fewer articles than this, of any level, are on a topic, texts are judged leniently.
SCARCE = 3

# A search asks this several times, and the ORM would take longer to write it than to run it.
TEXT_ROWS = f"""
    SELECT e.id, a.title, e."end" - e.start, substr(a.text, e.start + 1, {CHARACTERS_READ})
    FROM library_entry e JOIN library_article a ON a.id = e.article_id
"""


@dataclass(frozen=True)
class Found:
    """An article or a passage that is about the topic."""

    match: Match
    title: str
    text: str


@dataclass(frozen=True)
class Topic:
    collection: OpenCollection
    text: str
    filters: Filters = field(default_factory=Filters)
    place: Place | None = None
    owner_id: int | None = None  # whose shelf is searched too

    def __post_init__(self) -> None:
        if not self.text.strip():
            raise InputError(_("Type a topic, such as “volcanoes”."))
        if len(self.text) > LONGEST_QUERY:
            raise InputError(
                _("The topic is too long: the limit is %(limit)d characters. A few words are best.")
                % {"limit": LONGEST_QUERY}
            )

    @cached_property
    def query(self) -> Query:
        text = unicodedata.normalize("NFC", one_line(self.text, LONGEST_QUERY))
        query = Query(get_language(self.collection.language), text)
        if len(query.keywords) > MOST_KEYWORDS:
            raise InputError(
                _("The topic is too long: the limit is %(limit)d words. A few words are best.")
                % {"limit": MOST_KEYWORDS}
            )
        return query

    @property
    def close_scores(self) -> Scores | None:
        if not self.place:
            return None
        at, close = self.place.target, self.collection.comparator.close
        return at - close, at + close

    def matches(
        self,
        top: int,
        scores: Scores | None = None,
        passages: bool = False,
        filtered: bool = True,
        without: Sequence[int] = (),
    ) -> list[Found]:
        """The most relevant texts with a score in that range, one for each article.

        `without` holds the ids of articles to leave out.
        """
        conditions = self.conditions(passages, without, filtered)
        proposed = self.proposals.best(conditions, _to_read(top), scores, passages)
        return list(islice(self._about(proposed, passages, self._is_scarce), top))

    def conditions(
        self, passages: bool = False, without: Sequence[int] = (), filtered: bool = True
    ) -> list[Condition]:
        snapshot = self.collection.passages if passages else self.collection.articles
        hers = self.filters.conditions(snapshot.state.sources) if filtered else []
        return [*hers, Condition("offered", "article_id", "none of", without)] if without else hers

    @cached_property
    def proposals(self) -> Proposals:
        return Proposals(self.collection, self.query)

    def promising(self, proposed: list[Match]) -> Iterator[Found | None]:
        """Each with its text, or None if a glance shows that it is not about the topic."""
        seen = self._glanced
        for batch in batched(proposed, BATCH):
            rows = texts_of([one.entry_id for one in batch if one.entry_id not in seen])
            for match in batch:
                if row := rows.get(match.entry_id):
                    worth = may_be_about(self.query, *row)
                    seen[match.entry_id] = Found(match, *row) if worth else None
                yield seen.get(match.entry_id)

    def cards(self, found: list[Found], passages: bool = False) -> list[Card]:
        cards = self._cards.of_entries((one.match.entry_id for one in found), passages)
        return [
            self._marked(cards[one.match.entry_id], one.text, one.match.relevance)
            for one in found
            if one.match.entry_id in cards
        ]

    def shelf_cards(self, top: int) -> list[Card]:
        """Her own texts on the topic, at any level, the nearest first."""
        scores = shelf_scores(self.owner_id, self.collection, self.place, self.filters)
        texts = dict(islice(self._on_shelf(scores), top))
        cards = self._cards.of_shelf({id: scores[id] for id in texts})
        return [self._marked(card, texts[card.id], 0) for card in cards]

    @cached_property
    def _is_scarce(self) -> bool:
        proposed = self.proposals.best(self.conditions(), _to_read(SCARCE))
        return len(list(islice(self._about(proposed, False, False), SCARCE))) < SCARCE

    @cached_property
    def _cards(self) -> Cards:
        return Cards(self.collection, self.place, self.filters)

    @cached_property
    def _highlighter(self) -> Highlighter:
        return Highlighter(self.query)

    @cached_property
    def _glanced(self) -> dict[int, Found | None]:
        return {}

    @cached_property
    def _verdicts(self) -> dict[bool, dict[int, bool]]:
        """Lenient or not, and then by entry id. One search can ask for a text several times."""
        return {True: {}, False: {}}

    def _marked(self, card: Card, text: str, relevance: float) -> Card:
        marker = self._highlighter
        return replace(card, hit=Hit(marker.mark(card.title), marker.snippet(text), relevance))

    def _about(self, proposed: list[Match], passages: bool, lenient: bool) -> Iterator[Found]:
        misses, articles, verdicts = 0, set(), self._verdicts[lenient]
        for match, found in zip(proposed, self.promising(proposed), strict=True):
            if match.article_id in articles:
                continue
            if found and match.entry_id not in verdicts:
                about = is_about(self.query, found.title, found.text, passages, lenient)
                verdicts[match.entry_id] = about
            if found and verdicts[match.entry_id]:
                misses = 0
                articles.add(match.article_id)
                yield found
            elif (misses := misses + 1) == PATIENCE:
                return

    def _on_shelf(self, ids: Iterable[int]) -> Iterator[tuple[int, str]]:
        for batch in batched(ids, 10 * BATCH):
            shelf = ShelfText.objects.filter(id__in=batch)
            rows = shelf.values_list("id", "title", Left("text", CHARACTERS_READ))
            for id, title, text in sorted(rows, key=lambda row: batch.index(row[0])):
                if may_be_about(self.query, title, text) and is_about(
                    self.query, title, text, lenient=True
                ):
                    yield id, text


def _to_read(top: int) -> int:
    return 3 * top + PATIENCE


def texts_of(entry_ids: list[int]) -> dict[int, tuple[str, str]]:
    """The title and the text of each entry."""
    if not entry_ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            f"{TEXT_ROWS} WHERE e.id IN ({', '.join(['%s'] * len(entry_ids))})", entry_ids
        )
        return {id: (title, text[:size]) for id, title, size, text in cursor.fetchall()}
