"""From the button to a handout."""

import pytest

from ranking.subjects import Age
from terrace.accounts.access import set_open_search
from terrace.classroom.copies import copies_of, set_withdrawn
from terrace.classroom.handouts.store import content_of
from terrace.classroom.handouts.versions import versions_of
from terrace.classroom.models import Errand, Handout, ModelWork, SchoolClass
from terrace.jobs.models import Job
from terrace.library.articles import hide_articles
from terrace.library.models import Article
from terrace.llm.models import Spending
from tests.support.adapting import STORY, ask, press
from tests.support.databases import on_sqlite
from tests.support.handouts import Editor, article, html, one
from tests.support.jobs import run_waiting


def adapted(client, made, **options):
    address = ask(client, made, **options).url
    run_waiting()
    return client.get(address)


@on_sqlite
def test_only_texts_above_the_level_have_the_button_and_without_a_model_it_opens_the_editor(
    teacher, news
):
    page = html(teacher.get("/results/", {"collection": "news", "level": "B1"}))
    levels = {True: set(), False: set()}
    for card in page.find_class("card"):
        levels[bool(card.find_class("adapt"))].add(card.find_class("badge")[0].text)
    assert levels[True] and levels[True] <= {"B2", "C1", "C2"} and "B1" in levels[False]
    button = page.xpath("//a[contains(@class, 'adapt')]")[0]
    assert button.text_content().strip() == "Adapt to B1"
    to = teacher.get(button.get("href")).url
    assert to.startswith("/handouts/new/?") and "level=B1" in to and to.endswith("#text")
    assert html(teacher.get(to)).xpath("//*[@id='text']")


@on_sqlite
def test_a_classs_topic_search_at_any_level_has_the_button(teacher, story):
    teacher.post("/classes/", {"name": "7b", "level": "en:CEFR:A2"})
    found = teacher.get(f"/classes/{SchoolClass.objects.get().pk}/topics/", {"q": "donkeys"})
    assert one(found, "//a[contains(@class, 'adapt')]") == "Adapt to A2"


def test_she_reviews_and_accepts_an_adaptation_and_only_then_has_a_handout(teacher, story, model):
    reader = teacher.get(f"/texts/{story.id}/", {"level": "A2"})
    options = teacher.get(html(reader).xpath("//a[contains(., 'Adapt to A2')]/@href")[0])
    host = model.url.split("/")[2]
    assert one(options, "//form[@id='adapt']//button") == f"Send it to scripted at {host}"
    assert not Errand.objects.exists()

    address = press(teacher, options, "adapt").url
    assert press(teacher, options, "adapt").url == address
    waiting = teacher.get(address)
    assert html(waiting).xpath("//noscript/meta[@http-equiv='refresh']") and not model.requests
    assert teacher.post(address, {"action": "accept", "take": "0"}).status_code == 409
    assert address in teacher.get("/handouts/").text

    run_waiting()
    review = teacher.get(address)
    assert "municipal authorities" in review.text and "The town has a new home" in review.text
    assert "Measured:" in review.text and not Handout.objects.exists()
    mended = {"paragraph-0-1": "Children can come in the summer."}
    accepted = press(teacher, review, "adaptation", action="accept", **mended)
    assert press(teacher, review, "adaptation", action="accept").url == accepted.url
    assert teacher.get(address).url == Handout.objects.get().get_absolute_url() == accepted.url
    printed = Editor(teacher, teacher.get(accepted.url)).press("print").text
    assert "Children can come in the summer." in printed and "municipal" not in printed
    assert "Adapted by a language model from “A home for donkeys”, Daily" in printed
    assert Article.objects.count() == 1 and content_of(Handout.objects.get()).name_line


@on_sqlite
def test_a_version_that_needed_no_rewriting_is_not_credited_to_the_model(teacher, story, model):
    options = teacher.get("/adapt/", {"text": f"article:{story.id}"})
    own = html(options).xpath("//input[@name='levels']/@value")[-1]
    review = adapted(teacher, story, levels=["A2", own])
    assert "Nothing was rewritten" in one(review, "//*[@id='level-1']")
    assert "Nothing was rewritten" not in one(review, "//*[@id='level-0']")
    assert "Age: Children" in one(review, "//*[@id='level-0']")
    press(teacher, review, "adaptation", action="accept")
    told = versions_of(content_of(Handout.objects.get()))
    assert {version.level: version.by_model for version in told} == {"A2": True, own: False}


@on_sqlite
def test_doubts_a_miss_and_the_age_are_shown_and_markup_stays_text(teacher, story, model):
    address = ask(teacher, story).url
    run_waiting()
    work = ModelWork.objects.get()
    work.result["adaptation"] |= {"level": "B2", "reached": False}
    work.result["adaptation"]["rewrites"][0] |= {
        "text": "It is <b>big</b>. 90 live there.",
        "doubts": [{"start": 18, "end": 32, "kind": "number", "detail": "90"}],
    }
    work.result["age"] = Age.ADULTS
    work.save()
    review = teacher.get(address)
    assert one(review, "//div[@class='pair']//mark") == "90 live there."
    assert "does not have “90” here" in review.text and "<b>big" not in review.text
    assert "missed A2" in review.text and "Measured: B2" in review.text
    assert "tagged for adults" in review.text


def test_three_levels_become_the_versions_of_one_handout(teacher, story, model):
    review = adapted(teacher, story, levels=["B1", "A2", "B2"])
    too_many = press(
        teacher, review, "adaptation", action="accept", take=["0", "1", "2", "original"],
        **{"paragraph-0-0": "Her own words."},
    )  # fmt: skip
    assert too_many.status_code == 400 and "Her own words." in too_many.text
    press(teacher, review, "adaptation", action="accept", take=["0", "1", "original"])
    content = content_of(Handout.objects.get())
    told = {version.level: version for version in versions_of(content)}
    assert content.level == "A2" and told["A2"].by_model and told["B1"].by_model
    assert [version.text for version in told.values() if not version.by_model] == [STORY]


@on_sqlite
@pytest.mark.parametrize("options", [{"levels": []}, {"levels": ["Z9"]}, {"length": "5000"}])
def test_bad_options_are_refused_on_their_page(teacher, story, model, options):
    refused = ask(teacher, story, **options)
    assert refused.status_code == 400 and html(refused).find_class("errorlist")
    assert not Job.objects.filter(name="model.adapt").exists()


@on_sqlite
def test_the_known_words_reach_the_model_if_she_wants(teacher, story, model):
    teacher.post("/classes/", {"name": "7b", "level": "en:CEFR:A2"})
    SchoolClass.objects.update(known="zebra, town")
    query = {"class": SchoolClass.objects.get().pk}
    for known in ([], "on"):
        adapted(teacher, story, query=query, known=known)
        assert any("zebra" in request.text for request in model.requests) == bool(known)


@on_sqlite
def test_a_long_text_gives_its_first_part(teacher, model, db):
    long = article("\n\n".join(f"{STORY} That was part {n}." for n in range(40)))
    page = teacher.get("/adapt/", {"text": f"article:{long.id}"})
    assert "its first part is adapted" in page.text and "Extract from" in page.text
    assert "part 3." in page.text and "part 39." not in page.text


def test_two_teachers_at_once_pay_once_and_a_third_waits_for_nothing(
    teacher, colleague, head, story, model
):
    addresses = [ask(client, story).url for client in (teacher, colleague)]
    run_waiting()
    asked = len(model.requests)
    assert set(Spending.objects.values_list("owner", flat=True)) == {teacher.user.pk}
    press(teacher, teacher.get(addresses[0]), "adaptation", action="discard")
    for client, address in [(colleague, addresses[1]), (head, ask(head, story).url)]:
        assert "The town has a new home" in client.get(address).text
    assert len(model.requests) == asked
    assert head.get(addresses[1]).status_code == 404


@on_sqlite
def test_another_model_is_asked_anew(teacher, story, model, settings):
    first = ask(teacher, story).url
    run_waiting()
    settings.TERRACE_LLM_MODEL = "another"
    assert (
        ask(teacher, story).url != first and ModelWork.objects.filter(result__isnull=True).exists()
    )


@on_sqlite
def test_a_visitor_is_asked_to_sign_in(client, teacher, story, model):
    set_open_search(True)
    page = client.get("/adapt/", {"text": f"article:{story.id}"})
    assert "Sign in to use the language model" in page.text and "adapt it yourself" in page.text
    hers = teacher.get("/adapt/", {"text": f"article:{story.id}"})
    press(client, hers, "adapt")
    assert "Sign in to use" in Editor.of(client, story).press("task:model:ask").text
    assert not Errand.objects.exists()


def test_a_withdrawn_article_takes_its_adaptations_with_it(teacher, colleague, story, model):
    options = colleague.get("/adapt/", {"text": f"article:{story.id}"})
    review = adapted(teacher, story)
    hide_articles(Article.objects.all())
    assert copies_of([story.digest])[0].adaptations == 1
    set_withdrawn([story.digest], True)
    assert press(teacher, review, "adaptation", action="accept").status_code == 404
    assert "donkeys" not in teacher.get("/handouts/").text
    assert "new home" not in teacher.get("/my-data/export/").text
    assert "has withdrawn" in press(colleague, options, "adapt").text
    set_withdrawn([story.digest], False)
    assert press(teacher, review, "adaptation", action="accept").status_code == 302
