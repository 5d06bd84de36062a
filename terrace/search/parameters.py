"""What pages and the API accept, and the addresses that carry it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError, field_validator

from ranking.grammar import offered_forms
from ranking.languages import SHIPPED
from ranking.subjects import INTERESTS, Subject
from terrace.errors import InputError, NotReady
from terrace.library.comparators import former_comparator
from terrace.library.filters import Filters
from terrace.library.queries import OpenCollection, open_collection
from terrace.search.places import Place, place_of_level

MOST = 10_000_000
MOST_NUDGES = 50
COUNT = 6
MOST_SHOWN = 120

Params = TypeVar("Params", bound=BaseModel)


class StalePlace(NotReady):
    """The address was made with another comparator, whose scores mean something else."""


class FilterParams(BaseModel):
    min_length: int | None = Field(
        None, ge=0, le=MOST, description="In words; in characters for Japanese and Chinese."
    )
    max_length: int | None = Field(None, ge=0, le=MOST)
    days: int | None = Field(None, ge=0, le=MOST, description="Published in the last so many days.")
    source: str = Field("", description="Only texts from the source of this name.")
    age: Literal["", "children", "teens", "adults"] = Field(
        "", description="By default `teens`, or `children` at US grade 6 and below."
    )
    sensitive: bool = Field(False, description="The same as `age=adults`, unless `age` is given.")
    subject: str = Field(
        "", description=f"Any of these, with commas between: {', '.join(INTERESTS.names)}."
    )
    grammar: str = Field(
        "", description="Only texts that are rich in this form, such as `passive`."
    )
    no_politics: bool = Field(False, description="Leave out party politics.")
    no_war: bool = Field(False, description="Leave out war.")
    no_disasters: bool = Field(False, description="Leave out disasters.")

    @field_validator("subject", mode="before")
    @classmethod
    def _known_subjects(cls, given: object) -> str:
        listed = ",".join(map(str, given)) if isinstance(given, list) else str(given)
        try:
            return ",".join(Subject.named(listed.replace(",", " ").split()).names)
        except KeyError:
            names = ", ".join((~Subject(0)).names)
            raise ValueError(_("Choose one of: %(names)s.") % {"names": names}) from None

    @field_validator("grammar")
    @classmethod
    def _offered_form(cls, given: str) -> str:
        name = "_".join(given.lower().replace("-", " ").split())
        if name and not any(name in offered_forms(code) for code in SHIPPED):
            names = "; ".join(f"({code}) {', '.join(offered_forms(code))}" for code in SHIPPED)
            raise ValueError(_("Choose one of: %(names)s.") % {"names": names})
        return name

    def filters(self) -> Filters:
        fields = {name: getattr(self, name) for name in FilterParams.model_fields}
        if fields.pop("sensitive"):
            fields["age"] = self.age or "adults"
        return Filters(**fields)


class PlaceParams(BaseModel):
    collection: str
    level: str = ""
    scale: str = ""
    near: str = ""  # the level to fall back on, should `at` be stale
    f: str = ""
    at: float | None = Field(None, ge=-MOST, le=MOST)
    n: int = Field(0, ge=0, le=MOST)
    nudges: int = Field(0, ge=-MOST_NUDGES, le=MOST_NUDGES)


class CountParams(BaseModel):
    """How many texts each list shows, once she has asked for more."""

    closest: int = Field(default=COUNT, ge=1, le=MOST_SHOWN)
    passages: int = Field(default=COUNT, ge=1, le=MOST_SHOWN)
    easier: int = Field(default=COUNT, ge=1, le=MOST_SHOWN)
    harder: int = Field(default=COUNT, ge=1, le=MOST_SHOWN)
    shelf: int = Field(default=COUNT, ge=1, le=MOST_SHOWN)

    @classmethod
    def each(cls, count: int) -> "CountParams":
        return parse(cls, dict.fromkeys(cls.model_fields, count))


def parse(schema: type[Params], data: Mapping[str, Any]) -> Params:
    """Validate a form, a query string or a JSON object. An empty field counts as absent."""
    try:
        return schema.model_validate({k: v for k, v in data.items() if v not in ("", None)})
    except ValidationError as error:
        faults = [f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()]
        message = _("Some values cannot be used (%(faults)s).") % {"faults": "; ".join(faults)}
        raise InputError(message) from error


def fields_of(data: QueryDict) -> dict[str, Any]:
    """A form or a query string, in which each ticked subject comes as a field of its own."""
    return {
        name: ",".join(data.getlist(name)) if name == "subject" else data[name] for name in data
    }


def filters_from(data: Mapping[str, Any]) -> Filters:
    return parse(FilterParams, data).filters()


def filter_params(filters: Filters) -> dict[str, str]:
    """The query string that `filters_from` reads back."""
    return {
        name: "true" if value is True else str(value)
        for name, value in vars(filters).items()
        if value and name in FilterParams.model_fields
    }


def place_from(data: Mapping[str, Any], among: list[OpenCollection] | None = None) -> Place:
    params = parse(PlaceParams, data)
    collection = open_collection(params.collection, among)
    collection.require_texts()
    if (score := sample_score(params.at, params.f, params.scale, collection)) is not None:
        place = Place(collection, score, params.n, scale_name=params.scale)
        place = place.stating(params.level)
    elif params.at is None or params.level or params.near:
        place = place_of_level(collection, params.level or params.near, params.scale)
    else:
        raise StalePlace(
            _(
                "“%(name)s” measures levels in another way than when you gave your text, and "
                "Terrace does not keep your text. Please give it again."
            )
            % {"name": collection.name}
        )
    return replace(place, nudges=params.nudges)


def sample_score(
    at: float | None, fingerprint: str, scale: str, collection: OpenCollection
) -> float | None:
    """An address's score, at the same level under the comparator that is now in service."""
    if at is None or fingerprint == collection.fingerprint:
        return at
    former = former_comparator(fingerprint, collection.language)
    return former.carried(at, collection.comparator, scale) if former else None


def address_of(path: str, place: Place, filters: Filters, **more: Any) -> str:
    return f"{path}?{urlencode(place.params() | filter_params(filters) | more)}"
