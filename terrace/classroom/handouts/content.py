"""All that the teacher has decided about a handout. The editor's form and the database hold it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.translation import gettext as _

from lessons import Task
from ranking import glossary
from terrace.classroom.audience import Audience, audience_from
from terrace.classroom.measuring import Level
from terrace.classroom.texts import Credit
from terrace.documents.cleaning.characters import one_line
from terrace.documents.document import Ruby
from terrace.errors import InputError
from terrace.library import analysis
from terrace.library.identity import digest_of
from terrace.search.pupils import Pupils

MOST_CHARACTERS = 30_000
# With texts.PART_PARAGRAPHS, these keep the form within DATA_UPLOAD_MAX_NUMBER_FIELDS.
MOST_WORDS = 60
MOST_TASKS = 12
MOST_ITEMS = 120
MOST_CORRECTIONS = 500
LONGEST_LINE = 400
LONGEST_ITEM = 1000
SIZES = (12, 14, 16)


@dataclass(frozen=True)
class Origin:
    """What a handout was made from. She cannot edit it."""

    credit: Credit
    language: str
    digest: str  # of the title and text as they came
    level: Level | None
    ruby: Ruby
    collection_id: int | None
    class_id: int | None
    key: str = ""  # texts.Text.key; empty for her sample
    pupils: Pupils = field(default_factory=Pupils)  # `Content.level` replaces their level


@dataclass(frozen=True)
class Paragraph:
    text: str
    chosen: bool = True


@dataclass(frozen=True)
class ListedWord:
    form: str
    reading: str
    suggested: str  # the reading that Terrace gave; any other is her correction
    meaning: str
    listed: bool = True
    part_of_speech: str = ""
    gender: str = ""


@dataclass(frozen=True)
class Version:
    """The fields of `Content` that each version of a story has for itself. See versions.py."""

    symbol: str
    paragraphs: tuple[Paragraph, ...]
    words: tuple[ListedWord, ...]
    level: str
    readings: str
    tasks: tuple[Task, ...] = ()
    basis: str = ""
    glosses: str = ""
    dictionaries: tuple[str, ...] = ()
    by_model: bool = False


@dataclass(frozen=True)
class Content:
    origin: Origin
    title: str
    paragraphs: tuple[Paragraph, ...]
    words: tuple[ListedWord, ...]
    level: str
    readings: str
    source: str = ""  # her own credit, for a text that came with none
    corrections: str = ""  # a line for each: written=reading
    line_numbers: bool = False
    word_list: bool = True
    size: int = SIZES[0]
    paper: Literal["A4", "Letter"] = "A4"
    name_line: bool = False
    tasks: tuple[Task, ...] = ()
    basis: str = ""  # the digest of the material from which the tasks were made
    glosses: str = ""  # the language of the meanings, if they are from an installed dictionary
    dictionaries: tuple[str, ...] = ()  # the credits of those that its meanings came from
    # What pupils can do on their page.
    checking: bool = False
    tapping: bool = False
    listening: bool = False
    by_model: bool = False  # a language model adapted the text, which its credit must say
    model_written: tuple[str, ...] = ()  # questions and meanings that the editor marks as such
    symbol: str = ""  # a key of symbols.SYMBOLS, if there are other versions
    others: tuple[Version, ...] = ()

    @property
    def text(self) -> str:
        return "\n\n".join(one.text for one in self.paragraphs if one.chosen and one.text)

    @property
    def edited(self) -> bool:
        return _digest(self.title, self.text) != self.origin.digest

    @property
    def name(self) -> str:
        return self.title or analysis.one_line(self.text[:200], analysis.OPENING_AS_TITLE)

    def audience(self, owner_id: int | None, known: str = "") -> Audience:
        """`known` stands in for the class's list once the class or the list is gone."""
        query = {"level": self.level, "readings": self.readings, "class": self.origin.class_id}
        query["glosses"] = self.glosses
        return audience_from(
            self.origin.pupils.query | query, self.origin.language, owner_id, known=known
        )


def start_content(
    credit: Credit,
    text: str,
    ruby: Ruby,
    audience: Audience,
    collection_id: int | None,
    level: Level | None,
    key: str = "",
) -> Content:
    language, school_class = audience.language, audience.school_class
    paragraphs = [part for part in text.split("\n\n") if part.strip()]
    if paragraphs[1:] and paragraphs[0] == credit.title:
        del paragraphs[0]
    text = "\n\n".join(paragraphs)
    origin = Origin(
        credit=credit,
        language=language,
        digest=_digest(credit.title, text),
        level=level,
        ruby=ruby,
        collection_id=collection_id,
        class_id=school_class.pk if school_class else None,
        key=key,
        pupils=audience.pupils,
    )
    content = Content(
        origin=origin,
        title=credit.title,
        paragraphs=tuple(map(Paragraph, paragraphs)),
        words=(),
        level=audience.shown_level,
        readings=audience.readings,
        glosses=audience.glosses,
        # Ruby is half the size of its text: over 12-point text it is hard to read.
        size=SIZES[1] if glossary.has_readings(language) else SIZES[0],
    )
    return with_suggested_words(content, audience)


def with_suggested_words(content: Content, audience: Audience) -> Content:
    """Add the words that suit the text as it is now. Those that she has stay as they are."""
    return _with_entries(credited(content, audience), audience.word_list(content.text))


def with_word(content: Content, audience: Audience, written: str) -> Content:
    entry = glossary.look_up(content.text, content.origin.language, written[:LONGEST_LINE])
    if not entry.occurrences:
        raise InputError(
            _("“%(word)s” is not in the chosen paragraphs.") % {"word": written[:LONGEST_LINE]}
        )
    words = (replace(w, listed=True) if w.form == entry.form else w for w in content.words)
    content = credited(replace(content, words=tuple(words)), audience)
    return _with_entries(content, [audience.explain(entry)])


def credited(content: Content, audience: Audience) -> Content:
    credits = dict.fromkeys([*content.dictionaries, *audience.credits])
    return replace(content, dictionaries=tuple(credits))


def corrections_of(content: Content) -> dict[str, str]:
    corrections = {}
    for line in filter(str.strip, content.corrections.replace("＝", "=").splitlines()):
        written, sign, reading = (part.strip() for part in line.partition("="))
        if not (written and sign) or len(line) > LONGEST_LINE:
            raise InputError(
                _("Write the correction “%(line)s” as the word, then =, then its reading.")
                % {"line": line[:40]}
            )
        corrections[written] = reading
    return corrections


def require_usable(content: Content) -> None:
    if not content.text:
        raise InputError(_("Choose at least one paragraph."))
    lines = [content.title, content.source]
    for word in content.words:
        lines += [word.form, word.reading, word.suggested, word.meaning]
    if max(map(len, lines)) > LONGEST_LINE:
        raise InputError(
            _("A title, a source or a meaning can have %(most)d characters.")
            % {"most": LONGEST_LINE}
        )
    if sum(len(paragraph.text) for paragraph in content.paragraphs) > MOST_CHARACTERS:
        raise InputError(
            _("The text is too long: a handout can have %(most)s characters.")
            % {"most": f"{MOST_CHARACTERS:,}"}
        )
    corrections_of(content)
    require_few(content.tasks)
    written = [task.instruction for task in content.tasks]
    for item in (item for task in content.tasks for item in task.items):
        written += [item.prompt, item.answer, "".join(item.wrong)]
    if max(map(len, written), default=0) > LONGEST_ITEM:
        raise InputError(
            _("An instruction, a question or an answer can have %(most)s characters.")
            % {"most": f"{LONGEST_ITEM:,}"}
        )
    if len(content.words) > MOST_WORDS or content.corrections.count("\n") >= MOST_CORRECTIONS:
        raise InputError(
            _("A handout can have %(words)d listed words and %(corrections)d corrections.")
            % {"words": MOST_WORDS, "corrections": MOST_CORRECTIONS}
        )


def require_few(tasks: tuple[Task, ...]) -> None:
    if len(tasks) > MOST_TASKS or sum(len(task.items) for task in tasks) > MOST_ITEMS:
        raise InputError(
            _("A handout can have %(tasks)d tasks and %(items)d items.")
            % {"tasks": MOST_TASKS, "items": MOST_ITEMS}
        )


def is_shared(task: Task) -> bool:
    """Whether all versions have it. Any other task is made from one version's wording."""
    return task.kind == "questions"


def out_of_date() -> InputError:
    return InputError(_("This form is out of date. Open the text or handout again."))


def _with_entries(content: Content, entries: list[glossary.Gloss]) -> Content:
    forms = {word.form for word in content.words}
    new = [
        ListedWord(e.form, e.reading, e.reading, e.meaning, True, e.part_of_speech, e.gender)
        for e in entries
        if e.form not in forms
    ]
    if len(content.words) + len(new) > MOST_WORDS:
        raise InputError(
            _("The list is full at %(most)d words. Empty a word’s box to remove it.")
            % {"most": MOST_WORDS}
        )
    return replace(content, words=(*content.words, *new))


def _digest(title: str, text: str) -> str:
    return digest_of(one_line(f"{title} | {text}"))
