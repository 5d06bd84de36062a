"""Texts of a topic's subject, for a topic that few texts name: a story of a panda seldom says
"animals", and a report of a match says "tennis" once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from ranking.subjects import Subject
from ranking.subjects.naming import subject_around, subject_named
from ranking.topics.aboutness import touches_on
from terrace.library.filters import Condition, passing
from terrace.library.likely import judged
from terrace.library.parallel import batched
from terrace.search.cards import Card
from terrace.search.topics.matching import BATCH, Found, Topic, texts_of
from terrace.search.topics.proposals import Match, Scores, at_level, matches_at


@dataclass(frozen=True)
class Related:
    subject: str = ""
    named: bool = False  # whether the topic is the subject's name
    cards: list[Card] = field(default_factory=list)


def related_to(topic: Topic, top: int, offered: list[Card]) -> Related:
    """At the topic's level and within its filters, less the articles that are `offered`."""
    named = named_by(topic)
    if not (subject := named or subject_around(topic.query.language.analyse(topic.text))):
        return Related()
    find = of_subject if named else _mentioning
    found = find(topic, subject, top, topic.close_scores, [card.id for card in offered])
    return Related(subject.names[0], bool(named), topic.cards(found))


def named_by(topic: Topic) -> Subject:
    """Empty, unless the topic is a subject's name."""
    word = "".join(keyword.word for keyword in topic.query.keywords)
    return subject_named(word, topic.collection.language)


def of_subject(
    topic: Topic,
    subject: Subject,
    top: int,
    scores: Scores | None = None,
    without: Sequence[int] = (),
) -> list[Found]:
    """The most appealing and freshest texts with a score in that range."""
    snapshot, every = judged(topic.collection), slice(None)
    columns, conditions = snapshot.columns, _conditions(topic, subject, without)
    rows = np.flatnonzero(at_level(snapshot, every, scores) & passing(conditions, columns, every))
    best = rows[np.lexsort((columns["day"][rows], columns["appeal"][rows]))[::-1][:top]]
    return list(_read(matches_at(snapshot, best, np.zeros(len(best), int))))


def _mentioning(
    topic: Topic, subject: Subject, top: int, scores: Scores | None, without: Sequence[int]
) -> list[Found]:
    proposed = topic.proposals.best(_conditions(topic, subject, without), 3 * top, scores)
    found = filter(None, topic.promising(proposed))
    return list(islice((one for one in found if touches_on(topic.query, one.title, one.text)), top))


def _conditions(topic: Topic, subject: Subject, without: Sequence[int]) -> list[Condition]:
    of_it = Condition("subject", "subjects", "with any of", int(subject))
    return [*topic.conditions(without=without), of_it]


def _read(matches: list[Match]) -> Iterator[Found]:
    for batch in batched(matches, BATCH):
        rows = texts_of([one.entry_id for one in batch])
        yield from (Found(one, *rows[one.entry_id]) for one in batch if one.entry_id in rows)
