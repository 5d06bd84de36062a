"""Just enough English grammar to tell "a rose" from "prices rose"."""

from functools import lru_cache

from ranking.languages.en.morphology import analyses
from ranking.languages.tables import word_set

DETERMINERS = word_set("a an the my your his its our their every no another each 's")
POINTERS = word_set("this that these those her some any all")
_QUANTIFIERS = word_set("some any these those")
_SUBJECTS = word_set("i you he she it we they who which")
OBJECTS = word_set(
    "me you him her it us them this that everything something myself himself herself itself "
    "themselves"
)
_MODALS = word_set(
    "to will would can could may might must shall should do does did don't doesn't didn't won't "
    "can't cannot couldn't wouldn't not never"
)
_BE = word_set("am is are was were be been being isn't aren't wasn't weren't")
_HAVE = word_set("have has had having hasn't haven't hadn't")
PREPOSITIONS = word_set("of in on at by for with from into about as than up down out off over")
CONJUNCTIONS = word_set("and or but so if because when while after before")
GRAMMAR = (
    DETERMINERS | POINTERS | _SUBJECTS | OBJECTS | _MODALS | _BE | _HAVE | PREPOSITIONS
    | CONJUNCTIONS | word_set("according what where why how there here then mr mrs ms dr yes oh")
)  # fmt: skip
#: These are adverbs far more often than prepositions, so they may follow a verb's object.
ADVERBS = word_set("up down out off away back apart aside forward together")
_DEGREES = word_set("very too more most less really quite")
_OTHER_PREPOSITIONS = word_set("against between during without through under amid despite")
#: Stands for an adjective or singular noun, after which a bare verb is rare: a majority stake.
MODIFIER = "<modifier>"
#: Stands for a plural noun or a name, after which a verb is likely: critics claim.
SUBJECT = "<subject>"
#: Stands for a verb, after which another is rare: buy scoops.
VERB = "<verb>"
#: Stands for a noun or an adjective, before which a word is more often an adjective: current films.
NOUN = "<noun>"
#: The words that tell something of their neighbour. "." stands for the end of a clause.
NEIGHBOURS = GRAMMAR | ADVERBS | _DEGREES | _OTHER_PREPOSITIONS | {"."}
# After "be", these participles describe a state and are no passives.
_STATES = word_set(
    "concerned disappointed embarrassed pleased delighted determined frustrated relieved satisfied "
    "thrilled shocked confused convinced prepared involved opposed related committed exhausted "
    "impressed depressed terrified scared crowded packed stuck stranded complicated obsessed "
    "divided poised destined skilled engaged inclined"
)


@lru_cache(maxsize=10_000)
def analyse(word: str, before: str, after: str) -> tuple[str, str]:
    """A word's dictionary form and part of speech, between neighbours that are grammar or ""."""

    def likelihood(analysis: tuple[str, str, float]) -> float:
        form, part_of_speech, weight = analysis
        if part_of_speech == "verb":
            return weight * _as_verb(word, form != word, before, after)
        if part_of_speech == "adjective":
            return weight * _as_adjective(word, before, after)
        if part_of_speech == "adverb":
            if after == "." and not before:  # Overall, they won.
                return weight * 5
            return weight * (0.1 if after == NOUN or before in DETERMINERS else 1)
        return weight

    options = analyses(word)
    return max(options, key=likelihood)[:2] if options else (word, "")


def _as_verb(word: str, inflected: bool, before: str, after: str) -> float:
    participle = inflected and not word.endswith("s")
    has_object = after in DETERMINERS or (after in OBJECTS and after != "that")
    if before in ("this", "that") and inflected and word.endswith("s"):
        return 50  # this means
    if before in PREPOSITIONS or before in _OTHER_PREPOSITIONS:
        return (10 if has_object else 1) if word.endswith("ing") else 0.005
    if before in DETERMINERS or before == "very" or (before in _QUANTIFIERS and not participle):
        return 0.005
    if before == VERB:
        return 3 if has_object or word.endswith("ing") else 0.7 if participle else 0.05
    if before == MODIFIER:
        if after == "of":
            return 0.5 if word.endswith("ed") else 0.02
        if has_object:
            return 3 if inflected else 1
        if word.endswith("s") and inflected:  # according to studio estimates,
            return 0.05 if after == "." or after in _BE or after in _HAVE else 0.6
        return (0.7 if word.endswith("ing") else 3) if participle else 0.05
    if before in _BE or before in _HAVE:
        return 5 if participle else 0.01
    if before in _SUBJECTS or (before in _MODALS and not inflected):
        return (6 if after != "of" else 0.3) if before == "to" else 50
    if after == "of" or after in _BE or after in _MODALS - {"to", "not"}:
        return 1 if participle and not word.endswith("ing") else 0.1
    return (10 if has_object or after in ADVERBS else 1) * (2 if before == SUBJECT else 1)


def _as_adjective(word: str, before: str, after: str) -> float:
    if before in _BE and after != "by":
        return 30 if word in _STATES else 2
    if after == NOUN or before in _DEGREES:
        return 3
    if before == VERB and after in ("for", "of"):  # saw potential for
        return 0.2
    return 0.05 if after and (before in DETERMINERS or before == MODIFIER) else 1
