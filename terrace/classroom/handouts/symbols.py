"""What tells pupils the versions of a handout apart, and suggests no order.

Letters, numbers and stars rank; so do circles and triangles, which in Japan are marks. These three
are in Arial, and so print from Word too.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop


class Symbol(NamedTuple):
    sign: str
    english: str

    @property
    def name(self) -> str:
        return _(self.english)

    def __str__(self) -> str:
        return f"{self.sign} {self.name}"


#: By the name that is stored, and that stands in a pupil's address.
SYMBOLS = {
    "clover": Symbol("♣", gettext_noop("Clover")),
    "music": Symbol("♫", gettext_noop("Music")),
    "sun": Symbol("☼", gettext_noop("Sun")),
}
