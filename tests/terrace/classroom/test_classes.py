import datetime
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from ranking.training import LabelledText
from terrace.classroom.classes.levels import Anchor, place_of
from terrace.classroom.jobs import tidy
from terrace.classroom.models import Note, PupilLink, SchoolClass
from terrace.library.articles import delete_articles, expire_articles
from terrace.library.installation import load_starter
from terrace.library.models import Article, ShelfText
from terrace.library.queries import open_collection
from terrace.library.resorting import resort
from terrace.library.switching import choose_next_comparator
from terrace.library.training import train_comparator
from terrace.search.places import Place
from tests.support.handouts import SHINKANSEN, Editor, article, html, one, rubies
from tests.support.texts import add, drafts, example, make_collection, starter_texts

pytestmark = pytest.mark.django_db


def make_class(teacher, level="en:CEFR:B1"):
    teacher.post("/classes/", {"name": "Year 9", "level": level})
    return SchoolClass.objects.latest("id")


def offered(teacher, school_class, section=""):
    within = f"//section[@id='{section}']" if section else ""
    page = html(teacher.get(school_class.get_absolute_url()))
    return page.xpath(f"{within}//li[@class='card']//input[@name='text']/@value")


def note(teacher, school_class, text, kind):
    return teacher.post(f"/classes/{school_class.id}/notes/", {"text": text, "kind": kind})


def undo(teacher, response):
    [action] = html(teacher.get(response.url)).xpath("//*[@id='done']/form/@action")
    teacher.post(action)


def change(teacher, school_class, **fields):
    return teacher.post(f"/classes/{school_class.id}/settings/", {"name": "Year 9", **fields})


def whats_new(teacher):
    return html(teacher.get("/")).xpath("//*[@id='my-classes']//li//li/a/text()")


def test_a_class_is_saved_from_a_sample_with_its_filters_but_without_its_text(teacher, news):
    results = teacher.post("/", {"text": example(), "source": "Weekly"})
    [action] = html(results).xpath("//*[@class='save-class']/form/@action")
    page = teacher.post(action, {"name": " Year  9 "}, follow=True)
    school_class = SchoolClass.objects.get()
    assert school_class.name == "Year 9"
    assert place_of(school_class).score == results.context["place"].score
    bylines = html(page).xpath("//li[@class='card']/p[@class='meta']/text()")
    assert bylines and all(line.startswith("Weekly") for line in bylines)
    assert example()[:30] not in str(SchoolClass.objects.values().get())


def test_settings_change_the_level_and_the_filters_and_bad_ones_change_nothing(teacher, news):
    school_class = make_class(teacher)
    refused = change(teacher, school_class, min_length="many", known="cat dog")
    assert "min_length" in one(refused, "//*[@role='alert']") and b"cat dog" in refused.content
    change(teacher, school_class, level="en:CEFR:A2", min_length=9000)
    page = teacher.get(school_class.get_absolute_url())
    assert one(page, "//h1") == "Year 9 · A2" and b"filters hide them all: length" in page.content


def test_a_used_text_is_not_offered_again_anywhere_until_she_undoes_it(teacher, news):
    school_class, other = make_class(teacher), make_class(teacher)
    text = offered(teacher, school_class, "closest")[0]
    used = Article.objects.get(id=text.split(":")[1])
    response = note(teacher, school_class, text, "used")
    assert text not in offered(teacher, school_class) and text in offered(teacher, other)
    assert whats_new(teacher).count(used.title) == 1
    query = {"q": used.title, "collection": "news"}
    for one_class, found in ((school_class, False), (other, True)):
        topics = teacher.get(f"/classes/{one_class.id}/topics/", query)
        assert (f"/texts/{used.id}/".encode() in topics.content) == found
    undo(teacher, response)
    assert text in offered(teacher, school_class)


def test_a_used_text_stays_out_when_it_expires_and_is_imported_again(teacher, news):
    school_class = make_class(teacher)
    text = offered(teacher, school_class, "closest")[0]
    note(teacher, school_class, text, "used")
    title = Article.objects.get(id=text.split(":")[1]).title
    delete_articles(Article.objects.filter(title=title), for_good=False)
    add(news, drafts())
    again = Article.objects.get(title=title)
    assert f"article:{again.id}" not in offered(teacher, school_class)


def test_too_easy_and_too_hard_move_the_level_once_and_can_be_undone(teacher, news):
    school_class = make_class(teacher)
    start, text = place_of(school_class).score, offered(teacher, school_class)[0]
    note(teacher, school_class, text, "too_easy")
    raised = place_of(school_class).score
    note(teacher, school_class, text, "too_easy")
    assert place_of(school_class).score == raised > start
    response = note(teacher, school_class, text, "too_hard")
    assert place_of(school_class).score == pytest.approx(2 * start - raised)
    assert raised - start == pytest.approx(open_collection("news").comparator.step / 4)
    undo(teacher, response)
    assert place_of(school_class).score == start


def test_looking_at_harder_texts_moves_the_class_only_when_she_says_so(teacher, news):
    school_class = make_class(teacher)
    start = place_of(school_class).score
    page = html(teacher.get(school_class.get_absolute_url()))
    page = html(teacher.get(page.get_element_by_id("nudge-harder").get("href")))
    assert place_of(school_class).score == start
    teacher.post(page.xpath("//form[@role='status']/@action")[0])
    assert place_of(SchoolClass.objects.get()).score > start


def test_home_shows_only_what_arrived_this_week_at_the_classs_level(teacher, news):
    school_class = make_class(teacher)
    closest = offered(teacher, school_class, "closest")[0].split(":")[1]
    fresh = Article.objects.get(id=closest)
    Article.objects.update(added=timezone.now() - datetime.timedelta(days=8))
    assert whats_new(teacher) == []
    hardest = drafts()[-1]
    add(news, [replace(hardest, title=t, text=f"{text} It is so.") for t, text in
               (("Fresh", fresh.text), ("Fresh but hard", hardest.text))])  # fmt: skip
    assert whats_new(teacher) == ["Fresh"]


def test_a_list_of_kanji_gives_counts_and_decides_the_furigana(teacher):
    made = article(SHINKANSEN, "ja")
    school_class = make_class(teacher, "ja:JLPT:N4")
    change(teacher, school_class, known="今日東京行駅近友達昼飯食")
    page = teacher.get(school_class.get_absolute_url())
    assert one(page, "//*[@class='unknown']") == "3 unknown characters"
    [link] = html(page).xpath(f"//h3/a[starts-with(@href, '/texts/{made.id}/')]/@href")
    assert rubies(teacher.get(link), "//article") == {"新幹線": "しんかんせん"}
    assert "only the class’s characters" in one(teacher.get(link), "//*[@id='coverage']")


def test_a_list_of_words_gives_counts_and_decides_the_marks(teacher):
    made = article("The cats chased a mouse. The mouse hid in the garden.")
    school_class = make_class(teacher)
    change(teacher, school_class, known="cat, mouse\nhide")
    page = teacher.get(school_class.get_absolute_url())
    assert one(page, "//*[@class='unknown']") == "Your class knows 81% of the words 2 unknown words"
    reader = teacher.get(f"/texts/{made.id}/", {"class": school_class.id})
    assert html(reader).xpath("//article//mark/text()") == ["chased", "garden"]


def test_a_class_keeps_its_level_under_a_new_comparator(teacher, news):
    school_class = make_class(teacher, "en:CEFR:B2")
    page = html(teacher.get(school_class.get_absolute_url()))
    old_address = page.get_element_by_id("nudge-harder").get("href")
    before = open_collection("news")
    score = place_of(school_class).score
    unmarked = replace(Anchor.at(Place(before, score)), bearings=())
    rows = starter_texts()
    texts = [LabelledText(r["text"], i // 20) for i, r in enumerate(rows) if not 12 <= i < 28]
    train_comparator("own", "en", [texts])
    choose_next_comparator(news, "own")
    resort(news)
    after = open_collection("news")
    assert after.fingerprint != before.fingerprint
    assert one(teacher.get(old_address), "//h1") == "Year 9 · B2" and offered(teacher, school_class)
    carried = after.comparator.percentile(unmarked.score_in(after))
    assert carried == pytest.approx(before.comparator.percentile(score), abs=2)


def test_kept_texts_and_classes_outlive_their_articles_and_their_collection(teacher, news):
    school_class = make_class(teacher)
    kept = Article.objects.first()
    end = kept.text.index("\n\n")
    note(teacher, school_class, f"article:{kept.id}:0-{end}", "kept")
    news.keep_days = 1
    Article.objects.update(added=timezone.now() - datetime.timedelta(days=2))
    for lose in (lambda: expire_articles(news), news.delete):
        lose()
        page = teacher.get(school_class.get_absolute_url())
        assert one(page, "//*[@role='alert']") and teacher.get("/").status_code == 200
        assert teacher.get(f"/classes/{school_class.id}/settings/").status_code == 200
        reader = teacher.get(html(page).xpath("//*[@id='kept']//a/@href")[0])
        assert one(reader, "//article") == kept.text[:end]
        handout = teacher.get(html(reader).xpath("//a[.='Make a handout']/@href")[0])
        assert kept.url in one(handout, "//p[contains(@class, 'credit')]")
    make_collection("other news", drafts()[10:25])
    assert place_of(SchoolClass.objects.get()).level == "B1" and offered(
        teacher, SchoolClass.objects.get()
    )


def test_a_class_that_began_on_starter_texts_moves_to_real_news(teacher):
    load_starter("en")
    school_class = make_class(teacher)
    article()
    assert place_of(school_class).collection.name == "paper-en"


def test_her_shelf_is_searched_for_her_classes_and_used_like_the_news(teacher, news):
    teacher.post("/shelf/", {"text": example(), "title": "Mine"})
    results = teacher.post("/", {"text": example()})
    teacher.post(html(results).xpath("//*[@class='save-class']/form/@action")[0], {"name": "9"})
    school_class, text = SchoolClass.objects.get(), f"shelf:{ShelfText.objects.get().id}"
    assert offered(teacher, school_class, "shelf") == [text]
    note(teacher, school_class, text, "used")
    assert offered(teacher, school_class, "shelf") == []


def test_nobody_else_reaches_a_class_or_what_it_kept(teacher, colleague, head, client, news):
    school_class = make_class(teacher)
    change(teacher, school_class, known="cat dog")
    text = offered(teacher, school_class)[0]
    note(teacher, school_class, text, "kept")
    kept, base = Note.objects.get(), school_class.get_absolute_url()
    for other, status in ((colleague, 404), (head, 404), (client, 302)):
        for path in ("", "settings/", "topics/"):
            assert other.get(base + path).status_code == status
        for path in (
            "settings/",
            "move/",
            "delete/",
            "notes/",
            f"notes/{kept.id}/undo/",
            f"notes/{kept.id}/put-back/",
        ):
            assert other.post(base + path, {"text": text, "kind": "used"}).status_code == status
        assert other.get(f"/kept/{kept.id}/").status_code == 404
        reader = other.get(f"/texts/{text.split(':')[1]}/", {"class": school_class.id})
        assert b"Year 9" not in reader.content + other.get("/").content
    theirs = make_class(colleague)
    assert note(colleague, theirs, f"kept:{kept.id}", "kept").status_code == 404
    colleague.post(f"/classes/{theirs.id}/notes/{kept.id}/undo/")
    assert list(Note.objects.all()) == [kept]


def test_a_removed_text_can_be_put_back_for_thirty_days(teacher, news):
    school_class = make_class(teacher)
    note(teacher, school_class, offered(teacher, school_class)[0], "kept")
    kept = Note.objects.get()
    remove, reader = f"/classes/{school_class.id}/notes/{kept.id}/undo/", f"/kept/{kept.id}/"
    news.delete()
    teacher.post(remove)
    response = teacher.post(remove)
    assert teacher.get(reader).status_code == 404
    assert kept.credit["title"] in one(teacher.get(response.url), "//*[@id='removed']")
    tidy(None)
    undo(teacher, response)
    assert teacher.get(reader).status_code == 200
    Note.objects.update(removed=timezone.now() - datetime.timedelta(days=31))
    tidy(None)
    assert not Note.objects.exists()


def test_setting_the_level_keeps_the_list_of_verdicts_but_not_their_pull(teacher, news):
    school_class = make_class(teacher)
    start, text = place_of(school_class).score, offered(teacher, school_class)[0]
    note(teacher, school_class, text, "too_hard")
    change(teacher, school_class, level="en:CEFR:B1")
    assert place_of(school_class).score == start and text not in offered(teacher, school_class)
    assert "Too hard" in one(teacher.get(school_class.get_absolute_url()), "//*[@id='history']")
    note(teacher, school_class, text, "too_hard")
    assert place_of(school_class).score < start


def test_a_shared_handout_keeps_its_furigana_whatever_becomes_of_the_class(teacher, client):
    made, school_class = article(SHINKANSEN, "ja"), make_class(teacher, "ja:JLPT:N4")
    change(teacher, school_class, known="今日東京行駅近友達昼飯食")
    Editor.of(teacher, made, **{"class": school_class.id}).press("share")
    link = PupilLink.objects.get()
    for step in (
        lambda: change(teacher, school_class, known="新幹線日月火水木金土"),
        school_class.delete,
        lambda: Editor(teacher, teacher.get(link.handout.get_absolute_url())).press("save"),
    ):
        step()
        assert rubies(client.get(link.get_absolute_url()), "//*[@class='line']") == {
            "新幹線": "しんかんせん"
        }


def test_a_text_pasted_beside_a_file_is_shelved_too_or_handed_back(teacher, news):
    def send(data):
        form = {"text": example("en", 0), "title": "Pasted"}
        return teacher.post("/shelf/", form | {"file": SimpleUploadedFile("Sent.txt", data)})

    assert example("en", 0)[:40] in one(send(b"?"), "//textarea") and not ShelfText.objects.exists()
    send(example("en", 1).encode())
    pasted, sent = ShelfText.objects.order_by("id")
    assert pasted.title == "Pasted" != sent.title and sent.text[:40] == example("en", 1)[:40]


def test_wrong_notes_and_full_classes_are_refused(teacher, news, monkeypatch):
    school_class = make_class(teacher)
    text, japanese = offered(teacher, school_class)[0], article(SHINKANSEN, "ja")
    monkeypatch.setattr("terrace.classroom.classes.notes.MOST_KEPT", 0)
    for wrong in (
        (text, "loved"),
        ("x", "used"),
        (f"article:{japanese.id}", "used"),
        (text, "kept"),
    ):
        assert note(teacher, school_class, *wrong).status_code == 400
    monkeypatch.setattr("terrace.classroom.classes.forms.MOST_CLASSES", 1)
    assert make_class(teacher) == school_class and not Note.objects.exists()
