import pypdfium2
import pytest
from django.contrib.auth.models import User
from django.test import Client
from playwright.sync_api import expect

from terrace.classroom.models import PupilLink
from tests.support.axe import serious_findings
from tests.support.handouts import HER_QUESTIONS, SHINKANSEN, Editor, article, tasks
from tests.support.texts import news_of

PHONE = {"width": 360, "height": 740}
# A headless browser has no voices, so this one notes what it is asked to say.
LISTENER = """
    window.said = [];
    speechSynthesis.getVoices = () => [];
    speechSynthesis.speak = (one) => { said.push([one.lang, one.text]); setTimeout(one.onend); };
"""


def open_link(page, made, *lesson, **fields):
    teacher = Client()
    teacher.force_login(User.objects.create_user("aiko"))
    Editor.of(teacher, made, readings="all").press("share", **tasks(*lesson), **fields)
    page.set_viewport_size(PHONE)
    page.goto(PupilLink.objects.get().get_absolute_url())


@pytest.mark.parametrize(
    ("language", "level"), [("en", "A2"), ("ja", "N4"), ("fr", "B1"), ("zh", "HSK 4")]
)
def test_a_lesson_is_two_sides_with_the_gaps_away_from_the_text(page, language, level):
    page.goto(
        f"/handouts/new/?text=article:{article(news_of(250, language), language).id}&level={level}"
    )
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Print").click()
    popup.value.wait_for_load_state()
    popup.value.evaluate("document.fonts.ready")
    for paper in ("A4", "Letter"):
        printed = pypdfium2.PdfDocument(popup.value.pdf(format=paper))
        front, back, key = (side.get_textpage().get_text_bounded() for side in printed)
        assert "Name Class Date" in front and "Fill each gap" in back and "Answer key" in key


def test_she_edits_tasks_without_a_page_load_and_back_loses_nothing(page):
    page.goto(f"/handouts/new/?text=article:{article(news_of(250)).id}&level=B1")
    preview, rows = page.locator("#preview"), page.locator("#tasks summary")
    page.get_by_role("button", name="Remove: Words and meanings", exact=True).dblclick()
    expect(rows).to_have_count(4)
    page.get_by_role("button", name="Questions", exact=True).click()
    page.get_by_role("button", name="Add multiple choice").click()
    expect(page.get_by_label("Questions 1: Question")).to_be_focused()
    page.keyboard.type("What is it about?")
    page.get_by_label("Questions 1: Right answer").fill("a town")
    page.get_by_label("Questions 1: Wrong answers").fill("a zoo")
    expect(preview.locator(".answer-key li").last).to_contain_text("a town")
    page.get_by_role("button", name="Move up: Questions", exact=True).click()
    expect(preview.locator("#task-D")).to_contain_text("What is it about?")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Remove: Questions", exact=True).click()
    basis = page.locator("[name=basis]").input_value()
    page.get_by_label("Use paragraph 1", exact=True).uncheck()
    expect(page.locator("[name=basis]")).not_to_have_value(basis)
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_findings(page) == []
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Topics").click()
    page.wait_for_url("**/topics/**")
    page.go_back()
    expect(page.get_by_label("Questions 1: Question")).to_have_value("What is it about?")


def test_a_pupil_answers_checks_and_taps_on_a_phone_and_nothing_leaves_it(page):
    pairs = ({"prompt": "wall", "answer": "bricks"}, {"prompt": "May", "answer": "a month"})
    lesson = (("cloze", {"answer": "give up"}), ("matching", *pairs), HER_QUESTIONS)
    open_link(page, article(), *lesson, checking="on", tapping="on")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.locator(".text input").fill(" Give up")
    page.get_by_label("B 1").select_option("a")
    page.get_by_label("B 2").select_option("a")
    page.get_by_label("False").check()
    page.get_by_label("a crane").check()
    for button in page.get_by_role("button", name="Check").all():
        button.click()
    scores = ["1 of 1 right", "1 of 2 right", "2 of 2 right"]
    expect(page.locator("[data-score]")).to_have_text(scores)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_findings(page) == []
    page.locator(".text").get_by_role("button", name="fragile").click()
    expect(page.locator(".tapped:visible")).to_contain_text("break")
    assert [url for url in requests if "/static/" not in url] == []
    assert page.evaluate("localStorage.length + sessionStorage.length + document.cookie") == "0"


def test_a_pupil_hears_the_text_without_its_readings_or_its_answers(page):
    page.add_init_script(LISTENER)
    open_link(page, article(SHINKANSEN, "ja", "旅"), ("cloze", {"answer": "友達"}), listening="on")
    page.get_by_role("button", name="Listen").click()
    page.wait_for_function("() => said.length == 3")
    heard = ["旅", *SHINKANSEN.replace("友達", " … ").split("\n\n")]
    assert page.evaluate("said") == [["ja-JP", sentence] for sentence in heard]
    expect(page.get_by_role("button", name="Listen")).to_have_attribute("aria-pressed", "false")


def test_marks_follow_her_typing_and_versions_change_without_a_page_load(page):
    page.goto(f"/handouts/new/?text=article:{article('We saw a wall.').id}&level=B1")
    box, marks = page.get_by_label("Paragraph 1", exact=True), page.locator(".marks")
    page.get_by_role("button", name="Add a version").dblclick()
    expect(page.locator(".version-tabs [aria-pressed=true]")).to_contain_text("A2")
    box.fill("🙂 They  erected a wall.")
    expect(marks.locator(".word")).to_have_text(["erected"])
    box.press("Home")
    box.press_sequentially("So ")
    assert marks.text_content() == box.input_value()
    page.get_by_role("button", name="erected → built").dblclick()
    expect(box).to_have_value("So 🙂 They  built a wall.")
    page.get_by_role("button", name="Put “erected” back").click()
    expect(box).to_have_value("So 🙂 They  erected a wall.")
    page.keyboard.press("Control+z")
    expect(page.locator("#preview .text")).to_contain_text("built a wall")
    page.locator(".version-tabs [aria-pressed=false]").click()
    expect(box).to_have_value("We saw a wall.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.get_by_role("button", name="Remove this version").click()
    expect(box).to_have_value("So 🙂 They built a wall.")
    assert serious_findings(page) == []
