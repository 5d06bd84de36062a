"""An installation that has something of every kind that Terrace stores."""

from functools import cache
from types import SimpleNamespace

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from ranking.training import LabelledText
from terrace.accounts.models import Invitation
from terrace.accounts.tokens import create_token
from terrace.classroom.classes.forms import create_class
from terrace.classroom.classes.notes import add_note
from terrace.classroom.handouts.links import share
from terrace.classroom.models import Handout
from terrace.classroom.texts import Reference, find_text
from terrace.dictionaries.models import ChosenMeaning
from terrace.documents import clean_text
from terrace.library.articles import delete_articles, hide_articles
from terrace.library.filters import Filters
from terrace.library.markers import place_markers
from terrace.library.models import Marker, StoredComparator
from terrace.library.queries import open_collection
from terrace.library.shelf import shelve
from terrace.library.training import train_comparator
from terrace.llm.models import Limits
from terrace.operations.backup.contents import STORED, models_of
from terrace.search.places import Place
from terrace.sources.models import Band, CrawlRun, Link, Source
from tests.support.dictionaries import installed
from tests.support.handouts import Editor
from tests.support.texts import example, starter_texts

# In the names of the teacher's class, handout and shelf text, and nowhere else.
PRIVATE = "Quagga"


@cache
def _trained():
    rows = starter_texts()
    texts = [LabelledText(row["text"], 1 + i // 6) for i, row in enumerate(rows[:6] + rows[-6:])]
    stored = train_comparator("ours", "en", [texts])
    fields = StoredComparator.objects.values().get(id=stored.id)
    stored.delete()
    return {**fields, "id": None}


def own_comparator():
    """A trained comparator called "ours". Only the first call trains it."""
    return StoredComparator.objects.create(**_trained())


def make_school(news):
    first, second, article = news.articles.order_by("id")[10:13]
    hide_articles(news.articles.filter(id=first.id))
    delete_articles(news.articles.filter(id=second.id))
    marker = Marker.objects.create(collection=news, label="第3課", text=example())
    place_markers(news)

    source = Source.objects.create(collection=news, name="Daily", url="https://news.example/feed")
    run = CrawlRun.objects.create(source=source, finished=timezone.now(), outcomes={"added": 1})
    link = Link.objects.create(
        collection=news, source=source, run=run, outcome="added", fingerprint=bytes(range(256))
    )
    Band.objects.create(link=link, key=-(2**63))

    teacher = User.objects.create_user("aiko", password="a long phrase")
    shelved = shelve(teacher, clean_text(example("en", 0)), f"{PRIVATE} text")
    school_class = create_class(teacher, PRIVATE, Place(open_collection("news"), 0.0), Filters())
    kept = add_note(school_class, find_text(Reference("shelf", shelved.id), teacher.id), "kept")
    browser = Client()
    browser.force_login(teacher)
    Editor.of(browser, article).press("save", title=f"{PRIVATE} handout")
    handout = Handout.objects.get()
    ChosenMeaning.objects.create(owner=teacher, language="en", form="wall", meaning="Mauer")
    Limits.objects.create(teacher=1000)
    return SimpleNamespace(
        news=news,
        article=article,
        marker=marker,
        comparator=own_comparator(),
        source=source,
        run=run,
        dictionary=installed(),
        teacher=teacher,
        browser=browser,
        token=create_token(teacher, "script"),
        invitation=Invitation.objects.create(name="Ken"),
        shelved=shelved,
        school_class=school_class,
        kept=kept,
        handout=handout,
        pupil_link=share(handout),
    )


def everything():
    """Every stored value, but for the names that a restore gives to orders."""
    tables = {}
    for model in models_of(label for label in STORED if label != "sessions.Session"):
        fields = {field.attname for field in model._meta.concrete_fields}
        if model._meta.label == "library.Order":
            fields -= {"id", "epoch"}
        if model._meta.label == "library.Entry":
            fields = fields - {"order_id"} | {"order__kind", "order__collection"}
        tables[model._meta.label] = [
            [bytes(value) if isinstance(value, memoryview) else value for value in row]
            for row in model.objects.order_by("pk").values_list(*sorted(fields))
        ]
    return tables
