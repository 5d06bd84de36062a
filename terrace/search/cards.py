"""What a list shows of each text."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db import connection
from django.db.models.functions import Left
from django.template.loader import render_to_string
from django.urls import reverse

from ranking.likely import shown
from ranking.subjects import Age, Subject, has_model
from ranking.topics.snippets import Snippet
from ranking.topics.stories import gist_of
from terrace.library.analysis import one_line
from terrace.library.filters import Filters
from terrace.library.likely import likely_score
from terrace.library.models import ShelfText
from terrace.library.queries import OpenCollection
from terrace.search.places import Place
from terrace.search.pupils import Pupils

EXCERPT = {"words": 190, "characters": 85}
OPENING_READ = 260
# Each list of a search asks this, and the ORM would take longer to write it than to run it.
ENTRY_ROWS = f"""
    SELECT e.id, e.article_id, e.score, e.length, e.start, e."end", e.age, e.subjects,
        a.external_id, a.title, a.url, a.date, a.source,
        substr(a.text, e.start + 1, {OPENING_READ}) AS opening
    FROM library_entry e JOIN library_article a ON a.id = e.article_id
"""
IN_JSON = (
    *("id", "external_id", "title", "url", "source", "length", "excerpt", "rank", "level"),
    *("close", "invented", "start", "end", "link"),
)


@dataclass(frozen=True)
class Hit:
    """How a text answers a topic."""

    title: Snippet
    snippet: Snippet
    relevance: float
    cost: float | None = None
    step: str = ""  # among three levels: "easier", "own", "between" or "harder"

    def as_json(self) -> dict[str, Any]:
        html = render_to_string("search/marked.html", {"pieces": self.snippet}).strip()
        return {"snippet": html, "relevance": self.relevance, "cost": self.cost}


@dataclass(frozen=True, kw_only=True)
class Card:
    id: int  # of the article, or of the shelf text
    title: str
    date: datetime.date | None
    length: int
    excerpt: str
    score: float
    rank: int
    level: str | None
    close: bool
    age: Age | None
    subjects: Subject
    reader: str  # the name of the route that shows the text
    reader_query: Mapping[str, Any]
    external_id: str = ""
    url: str = ""
    source: str = ""
    invented: bool = False
    start: int | None = None  # a passage is the article's text from character `start` up to `end`
    end: int | None = None
    similar: tuple["Card", ...] = ()  # nearly the same story, folded into this card
    hit: Hit | None = None

    @property
    def link(self) -> str:
        span = {} if self.end is None else {"start": self.start, "end": self.end}
        return reverse(self.reader, args=[self.id], query={**span, **self.reader_query})

    def leading_to(self, **query: Any) -> "Card":
        """The card with more parameters in its link, and in those of the cards folded into it."""
        similar = tuple(card.leading_to(**query) for card in self.similar)
        return replace(self, reader_query={**self.reader_query, **query}, similar=similar)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in IN_JSON} | {
            "age": self.age and self.age.name.lower(),
            "subjects": self.subjects.names,
            "date": self.date and self.date.isoformat(),
            "similar": [card.as_json() for card in self.similar],
            **(self.hit.as_json() if self.hit else {}),
        }


class Cards:
    """Makes the cards of one search. With no place, no text is a close match."""

    def __init__(self, collection: OpenCollection, place: Place | None, filters: Filters) -> None:
        self._collection, self._place = collection, place
        self._scale = place.scale if place else collection.scale()
        self._reader_query = Pupils.at(place, filters).query

    def of_entries(self, ids: Iterable[int], passages: bool = False) -> dict[int, Card]:
        """By entry id, in the order given. An entry that has just been removed has none."""
        if not (ids := list(ids)):
            return {}
        with connection.cursor() as cursor:
            cursor.execute(f"{ENTRY_ROWS} WHERE e.id IN ({', '.join(['%s'] * len(ids))})", ids)
            names = [column[0] for column in cursor.description]
            rows = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
        cards = {row["id"]: self._of_entry(row, passages) for row in rows}
        return {id: cards[id] for id in ids if id in cards}

    def of_shelf(self, scores: Mapping[int, float]) -> list[Card]:
        """The cards of the shelf texts with these ids and scores, in the order given."""
        if not scores:
            return []
        rows = ShelfText.objects.filter(id__in=scores).values(
            "id", "title", "added", "length", "age", "subjects", opening=Left("text", OPENING_READ)
        )
        cards = {
            row["id"]: Card(
                id=row["id"],
                date=row["added"].date(),
                reader="read-shelf",
                **self._shared(row, scores[row["id"]], scores[row["id"]], row["opening"]),
            )
            for row in rows
        }
        return [cards[id] for id in scores if id in cards]

    def _of_entry(self, row: Mapping[str, Any], passage: bool) -> Card:
        likely = likely_score(self._collection, row["id"], row["score"], passage)
        opening = row["opening"][: row["end"] - row["start"]]
        return Card(
            id=row["article_id"],
            external_id=row["external_id"],
            url=row["url"],
            source=row["source"],
            date=row["date"],
            invented=self._collection.starter,
            start=row["start"] if passage else None,
            end=row["end"] if passage else None,
            reader="read",
            **self._shared(row, row["score"], likely, opening),
        )

    def _shared(
        self, row: Mapping[str, Any], score: float, likely: float, opening: str
    ) -> dict[str, Any]:
        collection, place = self._collection, self._place
        score = float(shown(score, likely, collection.comparator.close))
        return {
            "title": row["title"],
            "length": row["length"],
            "excerpt": one_line(opening, EXCERPT[collection.unit]),
            "score": score,
            "rank": max(1, collection.articles.position(score)),
            "level": self._scale.level(score) if self._scale else None,
            "close": bool(place and place.is_close(score) and place.is_close(likely)),
            "age": Age(row["age"]) if row["age"] and has_model(collection.language) else None,
            "subjects": Subject(row["subjects"]),
            "reader_query": self._reader_query,
        }


def fold(cards: Iterable[Card], language: str) -> list[Card]:
    """One card for each story: the first of it, with the later ones as its `similar`."""
    listed = list(cards)
    gists = [gist_of(language, card.title, card.excerpt) for card in listed]
    story_of: list[int] = []  # for each card, the index of the first card of its story
    for i, gist in enumerate(gists):
        linked = {story_of[j] for j in range(i) if gist.same_story(gists[j])}
        first = min(linked, default=i)
        story_of = [first if story in linked else story for story in story_of] + [first]
    stories: dict[int, list[Card]] = {}
    for story, card in zip(story_of, listed, strict=True):
        stories.setdefault(story, []).append(card)
    return [replace(card, similar=tuple(rest)) for card, *rest in stories.values()]
