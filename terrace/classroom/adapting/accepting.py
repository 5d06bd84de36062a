"""Only her acceptance makes a handout of an adaptation, and so lets it be printed or shared."""

from dataclasses import replace

from django.http import HttpRequest
from django.utils.translation import gettext as _

from terrace.classroom.adapting.briefs import AdaptBrief, brief_of
from terrace.classroom.adapting.errands import close
from terrace.classroom.adapting.review import reviews_of
from terrace.classroom.handouts.store import Draft, save_handout
from terrace.classroom.handouts.versions import MOST_VERSIONS, Telling, told_as
from terrace.classroom.models import Errand, Handout
from terrace.errors import InputError, NotReady

ORIGINAL = "original"  # among the versions that she takes, which are otherwise named by number


def accept(request: HttpRequest, errand: Errand) -> Handout:
    if errand.under_way:
        raise NotReady(_("The model has not finished yet."))
    brief: AdaptBrief = brief_of(errand)
    original = brief.original
    if not original.basis:  # It has not been in the editor, so the layout is no choice of hers.
        original = replace(original, name_line=True)
    tellings = [
        Telling(review.level, review.text, by_model=original.by_model or not review.is_unchanged)
        for review in reviews_of(errand, brief, request.POST)
        if review.adapted and review.taken
    ]
    if not tellings:
        raise InputError(_("Choose at least one adaptation."))
    if ORIGINAL in request.POST.getlist("take"):
        level = original.origin.level.label if original.origin.level else original.level
        tellings.append(Telling(level, original.text, original.by_model))
    if len(tellings) > MOST_VERSIONS:
        raise InputError(_("Choose at most three versions."))
    # The last one is open in the editor: her class's, or else the easiest.
    tellings.reverse()
    tellings.sort(key=lambda telling: telling.level == original.level)
    content = told_as(original, tellings, lambda told: told.audience(errand.owner_id))
    # With this key, a second click saves over the first one's handout.
    key = f"errand-{errand.pk}-{errand.digest[:16]}"
    known = content.audience(errand.owner_id).known_as_pasted
    handout = save_handout(request, Draft(key=key, tab=key), content, known)
    close(errand, handout)
    return handout
