"""Why the model gave nothing, in the teacher's language."""

from django.utils.translation import gettext_lazy as _

SERVER_FAULTS = {
    "unreachable": _(
        "The language model’s server cannot be reached. Try again later, or tell your admin."
    ),
    "slow": _("The language model took too long to answer. Try again later."),
    "rate_limited": _("The language model’s server is busy or over its limit. Try again later."),
    "refused_key": _("The language model’s server refused the key. Your admin must check it."),
    "no_such_model": _(
        "The server has no model of that name. Your admin must check the name and the address."
    ),
    "too_long": _("The text is too long for this language model. Choose fewer paragraphs."),
    "nonsense": _("The server’s answer is not that of a language model. Tell your admin."),
}
SERVER_FAILED = _("The language model’s server reported an error. Try again later.")
UNFIT = {
    "language": _("It answered in the wrong language."),
    "cut_short": _("Its answers were cut short."),
    "spelling": _("It misspelt words."),
    "telegraphic": _("It left out small words, as a headline does."),
    "unrelated": _("Its answers were not about the text."),
    "missed": _("It missed the level."),
    "doubts": _("It changed facts, or could not check them."),
    "unchanged": _("It made the text no easier."),
}
TEST_FAILED = _("The model did not pass.")
NOTHING_FIT = _("The model wrote nothing that is fit to use.")


def server_fault(cause: str) -> str:
    return str(SERVER_FAULTS.get(cause, SERVER_FAILED))


def failed_test(cause: str) -> str:
    return f"{TEST_FAILED} {UNFIT.get(cause, '')}".strip()


def unfit(cause: str) -> str:
    return f"{NOTHING_FIT} {UNFIT.get(cause, '')}".strip()
