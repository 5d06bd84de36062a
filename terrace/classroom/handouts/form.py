"""The editor's form carries the whole handout, so nothing is stored until she saves it."""

from dataclasses import dataclass

from django.core import signing
from django.http import QueryDict

from terrace.accounts.models import new_secret
from terrace.classroom.handouts.content import (
    LONGEST_ITEM,
    SIZES,
    Content,
    Origin,
    Paragraph,
    Version,
    out_of_date,
)
from terrace.classroom.handouts.store import Draft
from terrace.classroom.handouts.task_form import tasks_from
from terrace.classroom.handouts.word_form import credits_from, words_from
from terrace.classroom.stored import from_json, to_json
from terrace.documents.cleaning.characters import normalise, one_line

SALT = "terrace.classroom.origin"
VERSIONS_SALT = "terrace.classroom.versions"


@dataclass(frozen=True)
class Unseen:
    symbol: str = ""
    by_model: bool = False
    others: tuple[Version, ...] = ()


def sealed(origin: Origin) -> str:
    """Signed, so that the credit and its link come back as Terrace wrote them."""
    return signing.dumps(to_json(origin), salt=SALT, compress=True)


def sealed_versions(content: Content) -> str:
    """What the form has no fields for. Signed, so that a language model keeps its credit."""
    versions = Unseen(content.symbol, content.by_model, content.others)
    return signing.dumps(to_json(versions), salt=VERSIONS_SALT, compress=True)


def draft_from(form: QueryDict, id: int | None) -> Draft:
    version, key, tab = (one_line(form.get(name, ""))[:64] for name in ("version", "draft", "tab"))
    return Draft(id, version, key or new_secret(), tab or new_secret(), "signed_in" in form)


def content_from(form: QueryDict) -> Content:
    """Limits are checked later, so that the page with the error still has all that she typed."""
    try:
        origin = from_json(Origin, signing.loads(form.get("origin", ""), salt=SALT))
        versions = form.get("versions")
        unseen = from_json(Unseen, signing.loads(versions, salt=VERSIONS_SALT) if versions else {})
    except signing.BadSignature as error:
        raise out_of_date() from error
    return Content(
        origin=origin,
        title=one_line(form.get("title", "")),
        paragraphs=_paragraphs(form),
        words=words_from(form),
        glosses=one_line(form.get("glosses", ""))[:12],
        dictionaries=credits_from(form),
        level=one_line(form.get("level", ""))[:20],
        readings=one_line(form.get("readings", ""))[:20],
        source=one_line(form.get("source", "")),
        corrections=normalise(form.get("corrections", "")).strip(),
        line_numbers="line_numbers" in form,
        word_list="word_list" in form,
        size=next((size for size in SIZES if str(size) == form.get("size")), SIZES[0]),
        paper="Letter" if form.get("paper") == "Letter" else "A4",
        name_line="name_line" in form,
        tasks=tasks_from(form),
        basis=one_line(form.get("basis", ""))[:64],
        checking="checking" in form,
        tapping="tapping" in form,
        listening="listening" in form,
        model_written=_model_written(form),
        **vars(unseen),
    )


def _model_written(form: QueryDict) -> tuple[str, ...]:
    """The tasks and the words each send the list, as the script renews them one at a time."""
    lines = "\n".join(form.getlist("model_written")).splitlines()
    return tuple(sorted({one_line(line)[:LONGEST_ITEM] for line in lines[:1000]} - {""}))


def boxes_as_typed(form: QueryDict) -> list[Paragraph]:
    chosen = set(form.getlist("chosen"))
    return [
        Paragraph(box.replace("\r\n", "\n"), str(index) in chosen)
        for index, box in enumerate(form.getlist("paragraph"))
    ]


def _paragraphs(form: QueryDict) -> tuple[Paragraph, ...]:
    """Each line in a box is a paragraph."""
    return tuple(Paragraph(_cleaned(box.text), box.chosen) for box in boxes_as_typed(form))


def _cleaned(box: str) -> str:
    return "\n\n".join(filter(None, map(str.strip, normalise(box).splitlines())))
