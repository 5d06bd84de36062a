"""What the page and the API accept for a topic."""

from pydantic import Field

from terrace.library.queries import OpenCollection, open_collection
from terrace.search.parameters import MOST, MOST_NUDGES, FilterParams, place_from
from terrace.search.places import Place
from terrace.search.pupils import suited
from terrace.search.topics.choosing import collection_for
from terrace.search.topics.matching import Topic
from terrace.search.topics.queries import TOP, Ordering

MOST_RESULTS = 500
ANY_LEVEL = "any"


class TopicParams(FilterParams):
    q: str = Field("", description="The topic, in plain words. Commas set alternatives apart.")
    collection: str = Field("", description="By default, the main one in the topic's language.")
    order: Ordering = Field("relevance", description="How the `top` best texts are ordered.")
    top: int = Field(TOP, ge=1, le=MOST_RESULTS)
    level: str = Field("", description="Only texts close to the marker of this label, as `B1`.")
    scale: str = Field("", description="The scale of levels, where there are several.")
    at: float | None = Field(
        None, ge=-MOST, le=MOST, description="In place of `level`: from a result page's address."
    )
    f: str = Field("", description="With `at`: from the same address.")
    nudges: int = Field(0, ge=-MOST_NUDGES, le=MOST_NUDGES, description="Half levels to add.")
    n: int = Field(0, ge=0, le=MOST, description="With `at`: the sample's length.")
    three: bool = Field(False, description="Give three texts of different levels, around `level`.")

    def open(self, among: list[OpenCollection]) -> OpenCollection:
        if among and self.q.strip() and not self.collection:
            return collection_for(self.q, self.level, among)
        return open_collection(self.collection or next((one.name for one in among), ""), among)

    def place(self, collection: OpenCollection) -> Place | None:
        if self.level == ANY_LEVEL or (not self.level and self.at is None):
            return None
        fields = {"level", "nudges", "scale"} | (set() if self.level else {"at", "f", "n"})
        return place_from(
            self.model_dump(include=fields) | {"collection": collection.name}, [collection]
        )

    def topic(self, collection: OpenCollection, owner_id: int | None = None) -> Topic:
        place = self.place(collection)
        filters = suited(self.filters(), collection.language, place)
        return Topic(collection, self.q, filters, place, owner_id)
