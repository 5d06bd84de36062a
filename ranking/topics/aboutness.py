"""Whether a text is about a topic, or merely mentions it.

The limits were chosen on the tuning topics of research/topic_precision.
"""

from collections.abc import Iterator, Sequence

from ranking.languages import Analysis
from ranking.topics.meaning import nearness
from ranking.topics.query import Keyword, Mention, Query, enough_of

# A long text is judged by this many of its first characters.
CHARACTERS_READ = 12_000
# A topic's words have to stand within this many words of each other, for each of them.
REACH = 3
# At most, where dashes and French marks stand between spaces of their own.
SPACES_FOR_A_WORD = 1.25
# News names its subject in the title or in these first words.
LEAD = 25
# A topic that only the lead names has to come back so often, at this share of the words.
RETURNS = 5
LEAST_DENSITY = 0.005
# Each further word of a topic makes a chance mention rarer.
PHRASE_RETURNS = 3
# At this share of the words, a text is about the topic wherever it first names it.
SURE_DENSITY = 0.04
# When lenient, two mentions do if the title and the opening are this near to the topic in meaning.
LEAST_NEARNESS = 0.45
OPENING = 120  # words
# Among texts of the topic's own subject, one mention and this nearness make a text related.
RELATED_NEARNESS = 0.25


def may_be_about(query: Query, title: str, text: str) -> bool:
    """Whether enough of the words seem to stand together. It spares most texts a reading."""
    if query.language.unit != "words":
        return True  # the rough search misses other spellings of a word
    text, spaces, last, mentions = f"{title} {text[:CHARACTERS_READ]}", 0, 0, []
    for at, keyword in query.rough(text):
        spaces, last = spaces + text.count(" ", last, at), at
        word = int(spaces / SPACES_FOR_A_WORD)
        mentions.append(Mention(word, word + 1, keyword))
    return any(next(_places(keywords, mentions), -1) >= 0 for keywords in query.alternatives)


def is_about(
    query: Query, title: str, text: str, passage: bool = False, lenient: bool = False
) -> bool:
    """A passage has its article's title, which does not speak for it."""
    text = text[:CHARACTERS_READ]
    heading, in_title = query.read(title)
    if not in_title and not _may_dwell_on(query, text, lenient):
        return False
    # Titles may have capitals throughout, so only the text can show that the word is a name.
    titled = not passage and any(_together(keywords, in_title) for keywords in query.alternatives)
    if titled and _is_plainly_no_name(query, text):
        return True
    body, mentions = query.read(text)
    in_body = _without_names(mentions, body)
    if titled and (in_body or not mentions):
        return True

    def is_about_one(keywords: Sequence[Keyword]) -> bool:
        places = _together(keywords, in_body)
        if _dwells_on(keywords, in_title, places, len(body.terms)):
            return True
        return lenient and len(places) > 1 and _nearness(keywords, heading, body) >= LEAST_NEARNESS

    return any(map(is_about_one, query.alternatives))


def touches_on(query: Query, title: str, text: str) -> bool:
    """Far weaker than `is_about`: a report of a match may say "tennis" only once."""
    heading, (body, mentions) = query.read(title)[0], query.read(text[:CHARACTERS_READ])
    mentions = _without_names(mentions, body)
    return any(
        _together(keywords, mentions) and _nearness(keywords, heading, body) >= RELATED_NEARNESS
        for keywords in query.alternatives
    )


def _nearness(keywords: Sequence[Keyword], heading: Analysis, body: Analysis) -> float:
    topic = [keyword.word.casefold() for keyword in keywords]
    return nearness(body.language, topic, heading.words + body.words[:OPENING])


def _may_dwell_on(query: Query, text: str, lenient: bool) -> bool:
    """A quick test with looser limits, which spares most texts from being tokenised whole."""
    language, hits = query.language, len(query.rough(text))
    spaced = language.unit == "words"
    # Without spaces, a word has at most about four characters.
    enough = SURE_DENSITY * language.length(text) / (1 if spaced else 4) / 2
    if hits >= (min(2, enough) if lenient else enough):
        return True
    # Without spaces, the rough search misses other spellings of a word.
    return (hits >= RETURNS or not spaced) and bool(query.mentions(_start_of(query, text)))


def _is_plainly_no_name(query: Query, text: str) -> bool:
    if not (query.language.capitalises_names and any(k.is_common_word for k in query.keywords)):
        return True
    start = _start_of(query, text)
    return any(start.written[mention.first].islower() for mention in query.mentions(start))


def _start_of(query: Query, text: str) -> Analysis:
    return query.language.analyse(query.language.opening(text, 3 * LEAD))


def _dwells_on(
    keywords: Sequence[Keyword], in_title: list[Mention], places: list[int], length: int
) -> bool:
    if not places:
        return False
    count, density, in_lead = len(places), len(places) / length, places[0] < LEAD
    if _together(keywords, in_title):
        return count > 1 or in_lead
    returns = RETURNS if len(keywords) == 1 else PHRASE_RETURNS
    if any(mention.keyword in keywords for mention in in_title) and count + in_lead >= returns:
        return True
    return density >= SURE_DENSITY or (in_lead and count >= returns and density >= LEAST_DENSITY)


def _together(keywords: Sequence[Keyword], mentions: list[Mention]) -> list[int]:
    return list(_places(keywords, mentions))


def _places(keywords: Sequence[Keyword], mentions: list[Mention]) -> Iterator[int]:
    """The places where enough of the keywords stand close together. None is counted twice."""
    needed = enough_of(len(keywords))
    needed_words = enough_of(len({k.number for k in keywords}))
    seen: dict[Keyword, int] = {}
    for mention in mentions:
        if mention.keyword in keywords:
            seen = {k: at for k, at in seen.items() if mention.first - at < REACH * needed}
            seen[mention.keyword] = mention.first
            if len(seen) >= needed and len({k.number for k in seen}) >= needed_words:
                yield min(seen.values())
                seen = {}


def _without_names(mentions: list[Mention], text: Analysis) -> list[Mention]:
    """Without those where a common word is a name, as in "Tiger Woods" or "the film Robots"."""
    if not (mentions and text.rules.capitalises_names):
        return mentions
    words, forms = text.written, text.tokens.forms
    tokens = [i for i, folded in enumerate(text.folded) if folded[:1].isalnum()]
    matched = {tokens[mention.first] for mention in mentions}

    def in_a_name(mention: Mention) -> bool:
        at = tokens[mention.first]
        beside = [i for i in (at - 1, at + 1) if 0 < i < len(forms) and i not in matched]
        word, keyword = words[mention.first], mention.keyword
        named = [
            i for i in (at, *beside) if i and forms[i].istitle() and _inside_sentence(forms, i)
        ]
        longer = any(i != at for i in named) or (at in named and not keyword.is_name(word))
        return word.istitle() and longer and keyword.is_common_word

    own = [mention for mention in mentions if not in_a_name(mention)]
    # If the word is a name within sentences and never in lower case, it is one at their starts too.
    all_names = len(own) < len(mentions) and all(
        words[one.first].istitle() and not one.keyword.is_name(words[one.first]) for one in own
    )
    return [] if all_names else own


def _inside_sentence(forms: list[str], at: int) -> bool:
    return forms[at - 1][0].isalnum()
