"""A sample as a page or the API receives it: pasted, uploaded, or by its address."""

import re
from typing import Any

from django.utils.translation import gettext as _
from pydantic import Field

from terrace.documents import (
    MAX_BYTES,
    MAX_CHARACTERS,
    Document,
    clean_text,
    read_address,
    read_file,
)
from terrace.errors import InputError
from terrace.library.queries import OpenCollection
from terrace.search.parameters import COUNT, MOST_SHOWN, FilterParams
from terrace.search.samples import Sample, place_sample

ADDRESS = re.compile(r"\s*(https?://\S+)\s*", re.IGNORECASE)


class SampleParams(FilterParams):
    text: str = Field("", description="The sample, or the address of an article.")
    collection: str = Field("", description="By default, the main one in the text's language.")
    language: str = Field("", description="An ISO code, such as `en`. By default it is detected.")
    scale: str = Field("", description="The scale of levels: in English, `CEFR` or `US grade`.")
    level: str = Field("", description="List texts at this level, as `B1`, and not the sample's.")
    top: int = Field(COUNT, ge=1, le=MOST_SHOWN, description="How many texts each list has.")


def read_document(text: str, upload: Any = None) -> Document:
    """The uploaded file if there is one; else the text, or the article at that address."""
    if upload:
        return read_file(upload.name, upload.read(MAX_BYTES + 1))
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            _("The text is too long: the limit is %(limit)s characters. A page or two is enough.")
            % {"limit": f"{MAX_CHARACTERS:,}"}
        )
    if address := ADDRESS.fullmatch(text):
        return read_address(address[1])
    return clean_text(text)


def read_sample(params: SampleParams, upload: Any, among: list[OpenCollection]) -> Sample:
    return place_sample(
        read_document(params.text, upload),
        among,
        collection_name=params.collection,
        language=params.language,
        scale=params.scale,
        level=params.level,
    )
