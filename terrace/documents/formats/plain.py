"""Plain text, in the encodings that teachers of our languages meet."""

import re
from contextlib import suppress

from django.utils.translation import gettext as _

from terrace.errors import InputError

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "gb18030", "big5hkscs"),
)
# UTF-16, ISO 2022 and files that are not text can pass for UTF-8, but then hold these.
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")


def decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if not _CONTROL.search(text := data.decode("utf-8-sig")):
            return text
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise InputError(
            _("The file is not text, or its encoding is unknown. Save it again as UTF-8 text.")
        )
    return data.decode(encoding, "replace")
