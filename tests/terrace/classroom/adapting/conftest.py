import pytest

from tests.support.adapting import STORY
from tests.support.handouts import article


@pytest.fixture
def story(db):
    return article(STORY, title="A home for donkeys", source="Daily", url="https://news.example/1")
