import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from terrace.library.models import ShelfText
from tests.support.databases import on_sqlite
from tests.support.handouts import article
from tests.support.pictures import STORY, needs_tesseract, printed, read_in_process, saved

pytestmark = [needs_tesseract, on_sqlite]


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    read_in_process(monkeypatch)


def photo():
    return SimpleUploadedFile("image.jpg", saved(printed(STORY), "JPEG"))


def test_a_photo_is_offered_for_correction_before_it_goes_on_the_shelf(teacher):
    article()
    response = teacher.post("/shelf/", {"file": photo(), "title": "Boats"})
    assert "read from a picture" in response.text
    assert not ShelfText.objects.exists()
    teacher.post("/shelf/", response.context["form"])
    assert ShelfText.objects.values_list("title", "text").get() == ("Boats", STORY)


def test_what_was_read_from_a_photo_opens_for_correction(client, db):
    article()
    page = lxml.html.fromstring(client.post("/", {"file": [photo(), ""]}).text)
    assert page.xpath("//details[@open]//textarea")[0].text.strip() == STORY
