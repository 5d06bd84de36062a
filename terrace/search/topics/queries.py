"""A topic at any level, or at one."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from terrace.library.filters import to_blame
from terrace.library.queries import OpenCollection
from terrace.search.cards import Card
from terrace.search.models import FoldedArticle
from terrace.search.places import Place
from terrace.search.topics.matching import Found, Topic
from terrace.search.topics.proposals import Scores
from terrace.search.topics.related import Related, related_to
from terrace.search.topics.spaces import ask_for_space

Ordering = Literal["relevance", "easiest", "sncm1", "sncm2"]

TOP = 10
EXTRAS = 6
LISTS = ("results", "passages", "related", "nearest", "shelf")
# The nearest texts are looked for within so many steps of the level, and then within the next.
WIDENING = (1, 2, 1000)


@dataclass(frozen=True)
class TopicResults:
    collection: OpenCollection
    results: list[Card]
    passages: list[Card] = field(default_factory=list)  # at the level, when articles are few
    related: list[Card] = field(default_factory=list)  # of its subject, when articles are few
    subject: str = ""  # that of `related`
    names_subject: bool = False  # as "sport" does, and "tennis" does not
    nearest: list[Card] = field(default_factory=list)  # not at the level, when no article is
    shelf: list[Card] = field(default_factory=list)
    emptied_by: list[str] = field(default_factory=list)
    uncosted: int = 0  # results that have no SNCM cost yet, and so come last

    def as_json(self) -> dict[str, Any]:
        return {
            "collection": self.collection.name,
            "language": self.collection.language,
            "still_coming": self.collection.still_coming,
            **{name: [card.as_json() for card in getattr(self, name)] for name in LISTS},
            "subject": self.subject,
            "emptied_by": self.emptied_by,
            "uncosted": self.uncosted,
        }


def search_topic(topic: Topic, order: Ordering = "relevance", top: int = TOP) -> TopicResults:
    """The `top` most relevant texts, put in that order."""
    cards = topic.cards(topic.matches(top, topic.close_scores))
    uncosted = 0
    if order == "easiest":
        cards.sort(key=lambda card: (card.rank, card.score))
    elif order != "relevance":
        cards, uncosted = _by_cost(topic.collection, cards, order)
    if uncosted:
        ask_for_space(topic.collection)
    passages = _passages(topic, cards) if topic.place and len(cards) < top else []
    related = related_to(topic, top, cards + passages) if len(cards) < top else Related()
    answered = bool(cards or (related.named and related.cards))
    nearest = _nearest(topic, topic.place) if topic.place and not answered else []
    blamed = [] if answered else filters_to_blame(topic, topic.close_scores)
    if topic.place and not (answered or nearest or blamed):
        blamed = filters_to_blame(topic, None)
    return TopicResults(
        topic.collection,
        results=cards,
        passages=passages,
        related=related.cards,
        subject=related.subject if related.cards else "",
        names_subject=related.named and bool(related.cards),
        nearest=nearest,
        shelf=topic.shelf_cards(top),
        emptied_by=blamed,
        uncosted=uncosted,
    )


def filters_to_blame(topic: Topic, scores: Scores | None) -> list[str]:
    """For a search that found nothing: the filters that hide the texts about the topic, if any."""
    hidden = [one.match.entry_id for one in topic.matches(TOP, scores, filtered=False)]
    snapshot = topic.collection.articles
    rows = np.flatnonzero(np.isin(snapshot.columns["id"], hidden))
    return to_blame(topic.filters.conditions(snapshot.state.sources), snapshot.columns, rows)


def _by_cost(
    collection: OpenCollection, cards: list[Card], order: Ordering
) -> tuple[list[Card], int]:
    """The cards in the order of their costs, and how many have none."""
    folded = FoldedArticle.objects.filter(
        space__collection=collection.id,
        space__in_service=True,
        article__in=[card.id for card in cards],
    )
    costs = dict(folded.values_list("article_id", order))
    cards = sorted(cards, key=lambda card: (costs.get(card.id, math.inf), card.rank))
    costed = [replace(c, hit=c.hit and replace(c.hit, cost=costs.get(c.id))) for c in cards]
    return costed, sum(card.id not in costs for card in cards)


def _nearest(topic: Topic, place: Place) -> list[Card]:
    step = topic.collection.comparator.step
    found: dict[int, Found] = {}
    for steps in WIDENING:
        scores = place.target - steps * step, place.target + steps * step
        found |= {one.match.entry_id: one for one in topic.matches(2 * EXTRAS, scores)}
        if len(found) >= EXTRAS:
            break
    nearest = sorted(found.values(), key=lambda one: abs(one.match.score - place.target))
    return topic.cards(nearest[:EXTRAS])


def _passages(topic: Topic, offered: list[Card]) -> list[Card]:
    ids = [card.id for card in offered]
    found = topic.matches(EXTRAS, topic.close_scores, passages=True, without=ids)
    return topic.cards(found, passages=True)
