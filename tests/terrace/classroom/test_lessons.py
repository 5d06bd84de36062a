"""Tasks in the editor, on paper, in Word and in exports."""

import io
import json
import re

import docx
import pytest
from django.test import Client

import lessons
from terrace.classroom.handouts.content import MOST_TASKS
from terrace.classroom.models import Handout, PupilLink, link_expiry
from terrace.sources.licences import LICENCES
from terrace.sources.terms import TERMS
from tests.support.databases import on_both, on_sqlite
from tests.support.handouts import HER_QUESTIONS, Editor, article, html, one, rubies, tasks
from tests.support.released import upgraded_database
from tests.support.texts import news_of

pytestmark = on_sqlite

TEXT = "//article/div[contains(@class, 'text')]"
KEY = "//section[contains(@class, 'answer-key')]"
STATUS = "//*[@id='status']"
DEFAULT = ["matching", "finding", "ordering", "gaps", "grammar"]


@pytest.fixture
def editor(teacher):
    return Editor.of(teacher, article(news_of(250), title="News"), level="B1")


def texts(response, path):
    return [" ".join(node.text_content().split()) for node in html(response).xpath(path)]


def test_the_editor_opens_with_a_lesson_after_the_whole_text_and_one_key(editor):
    assert editor.fields["task"] == DEFAULT
    assert re.search(r"a lesson of about 4\d min", one(editor.page, STATUS))
    page = editor.press("print")
    assert texts(page, f"{TEXT}/p") == news_of(250).split("\n\n")
    assert one(page, "//*[@class='name-line']") == "Name Class Date"
    assert len(html(page).xpath(f"{TEXT}/following-sibling::section[@id]")) == len(DEFAULT)
    items = sum(len(editor.fields[f"prompt-{index}"]) for index in range(len(DEFAULT)))
    assert len(texts(page, f"{KEY}//li")) == items
    assert not html(page).xpath("//*[@data-right]")


def test_the_word_list_gives_no_answer_away(editor):
    listed = set(texts(editor.page, "//tbody//th"))
    assert listed and not any(set(editor.fields["prompt-0"]) & set(r.split()) for r in listed)
    assert not html(editor.page).xpath("//td[@class='sentence']")
    editor.press("task:remove:0")
    assert len(texts(editor.page, "//tbody//th")) > len(listed)


def test_she_adds_removes_and_reorders_tasks_and_items(editor):
    editor.press("task:remove:1")
    editor.press("task:down:0")
    editor.press("task:up:3")
    editor.press("task:add:questions")
    assert editor.fields["task"] == ["ordering", "matching", "grammar", "gaps", "questions"]
    first, second, third, *rest = editor.fields["prompt-1"]
    editor.press("task:up:1:1")
    editor.press("task:remove:1:2")
    assert editor.fields["prompt-1"] == [second, first, *rest]
    editor.press("task:new:4:truth")
    assert "Questions 1: Left out until" in one(editor.page, STATUS)
    editor.press(**{"prompt-4": "It rained.", "instruction": ["Mine."] * 5})
    assert one(editor.page, "//*[@id='task-E']") == "E After you read Mine. It rained. True False"
    assert texts(editor.page, f"{KEY}//li")[-1] == "True"
    editor.press("task:again:1")
    assert third in editor.fields["prompt-1"]
    editor.press("task:default")
    assert editor.fields["task"] == DEFAULT


def test_the_form_that_she_searched_for_is_practised_and_an_unknown_one_ignored(teacher):
    made = article(news_of(250))
    assert "passive" in Editor.of(teacher, made, level="B1", grammar="passive").fields["topic"]
    assert Editor.of(teacher, made, level="B1", grammar="none").fields["task"] == DEFAULT


def test_she_picks_another_grammar_form(editor):
    forms = html(editor.page).xpath("//select[@name='new-topic-4']/option[not(@selected)]")
    editor.press("task:again:4", **{"new-topic-4": forms[0].get("value")})
    assert forms[0].text.strip() in one(editor.page, "//*[@id='task-E']//h2")


def test_tasks_follow_her_cuts_and_one_that_she_edited_says_what_is_stale(editor):
    before = dict(editor.fields)
    editor.press()
    assert editor.fields["made"] == before["made"]
    mine = ["Mine ___.", *before["prompt-3"][1:]]
    editor.press(paragraph=[news_of(900).rsplit("\n\n", 1)[1]], **{"prompt-3": mine})
    assert editor.fields["prompt-3"] == mine
    assert editor.fields.get("prompt-2") != before["prompt-2"]
    assert "Fill the gaps 2: Its sentence is no longer" in one(editor.page, STATUS)


def test_with_numbered_lines_a_word_is_looked_for_by_its_lines(editor):
    assert "paragraph" in texts(editor.page, "//*[@id='task-B']//small")[0]
    page = editor.press(line_numbers="on")
    assert re.search(r"lines? \d", texts(page, "//*[@id='task-B']//small")[0])


def test_every_kind_shows_alike_on_the_page_and_in_word(editor):
    editor.press(**tasks(HER_QUESTIONS))
    for kind in sorted(lessons.KINDS.keys() - {"questions"}):
        editor.press(f"task:add:{kind}")
    page = editor.press("print")
    assert len(html(page).xpath(f"{KEY}/h3")) >= len(lessons.KINDS) - 1
    paragraphs = docx.Document(io.BytesIO(editor.press("docx").content)).paragraphs
    pupils, _heading, key = "\n".join(p.text for p in paragraphs).partition("Answer key")
    in_word = re.sub(r"[\s_]", "", pupils)
    parts = (
        "header/* | .//*[@class='prompt'] | .//label | .//*[@class='options' or @class='bank']/li"
    )
    for task in html(page).xpath("//section[starts-with(@id, 'task-')]"):
        for part in task.xpath(parts):
            assert "".join(part.text_content().split()) in in_word
    assert re.findall(r"^\w+\t(.*)", key, re.M) == texts(page, f"{KEY}//li")


def test_a_task_has_the_readings_of_the_text_with_her_corrections(teacher):
    text = "今日は新幹線で東京の友達の家へ行きました。"
    editor = Editor.of(teacher, article(text, "ja", "旅"), readings="all")
    gap = {"prompt": text.replace("新幹線", "___"), "answer": "新幹線"}
    page = editor.press("print", corrections="今日=こんにち", **tasks(("gaps", gap)))
    assert rubies(page, "//*[@id='task-A']") == rubies(page, TEXT)
    assert rubies(page, TEXT)["今日"] == "こんにち"


def test_a_form_that_respells_french_spaces_has_not_edited_a_task(teacher):
    editor = Editor.of(teacher, article(news_of(250, "fr"), "fr"), level="B1")
    assert not html(editor.press()).xpath("//*[@data-edited] | //*[@class='remarks']")


@pytest.mark.django_db
def test_in_a_language_without_a_dictionary_pupils_find_the_meanings(client):
    text = (
        "Los vecinos del pueblo plantaron cien olivos junto al puente viejo.\n\n"
        "Una tormenta había arrancado los árboles durante el invierno pasado.\n\n"
        "El alcalde agradeció el esfuerzo de todos los voluntarios.\n\n"
        "Los niños regaron las plantas con cubos de agua del río.\n\n"
        "Un panadero repartió bocadillos calientes al final de la mañana.\n\n"
        "La primera cosecha de aceitunas llegará dentro de cinco años.\n\n"
        "Todos prometieron volver en primavera para podar las ramas."
    )
    sample = {"text": text, "language": "es", "level": "A2"}
    editor = Editor(client, client.post("/handouts/from-my-text/", sample))
    assert editor.fields["task"] == ["ordering", "gaps"]
    page = editor.press("print")
    assert "Guess each missing meaning" in one(page, "//section[contains(@class, 'word-list')]")


def test_the_exports_hold_the_tasks_and_the_whole_list(editor):
    response = editor.press("gift")
    assert response["Content-Disposition"].endswith('News.gift.txt"')
    entries = response.content.decode().strip().split("\n\n")
    assert "(2) " in entries[0] and "Source" in entries[0] and "{" not in entries[0]
    assert f"={editor.fields['prompt-0'][0]} -> " in entries[1] and "(paragraph " in entries[2]
    for name in ("anki", "quizlet"):
        lines = editor.press(name).content.decode().splitlines()
        fronts = {line.split("\t")[0].strip('"') for line in lines if "\t" in line}
        assert fronts == set(editor.fields["word"])
    assert "no tasks" in one(editor.press("gift", **tasks()), STATUS)


@pytest.mark.parametrize(
    ("action", "change", "message"),
    [
        ("task:remove:99", {}, "out of date"),
        ("task:up:0:x", {}, "out of date"),
        ("save", {"task": ["poem"]}, "out of date"),
        ("save", tasks(("gaps", {"prompt": "x" * 2000})), "1,000 characters"),
        ("task:add:gaps", tasks(*[("questions",)] * MOST_TASKS), "12 tasks"),
    ],
)
def test_a_form_that_cannot_be_used_says_why(editor, action, change, message):
    response = editor.press(action, **change)
    assert response.status_code == 400 and message in response.content.decode()
    assert not Handout.objects.exists()


@on_both
def test_a_saved_lesson_stays_as_it_is_when_terrace_would_make_another(editor, monkeypatch):
    address = editor.press("save").url
    saved = Handout.objects.get().content
    monkeypatch.setattr(type(lessons.KINDS["gaps"]), "make", lambda *arguments: [])
    again = Editor(editor.client, editor.client.get(address))
    assert b"data-unsaved" not in again.press().content
    again.press("save")
    assert Handout.objects.get().content == saved


@on_both
@pytest.mark.django_db
@pytest.mark.parametrize("gap_fill", [True, False])
def test_a_released_handout_and_its_link_keep_their_content(tmp_path, gap_fill):
    change = (
        "UPDATE classroom_handout SET content = json_set(content, "
        f"'$.gap_fill', json('{json.dumps(gap_fill)}'), '$.words[0].gap', json('false'))"
    )
    with upgraded_database(tmp_path, change):
        PupilLink.objects.update(expires=link_expiry())
        page = Client().get(PupilLink.objects.get().get_absolute_url())
        content = Handout.objects.get().content
    meanings = {word["meaning"] for word in content["words"]}
    assert set(texts(page, "//td[@class='meaning']")) == meanings
    assert not html(page).xpath("//*[@class='name-line'] | //script | //input | //button")
    if gap_fill:
        assert "the capital and the mountains" in one(page, TEXT)
        assert "after the (1) was closed. (2) (3) after dinner" in one(page, TEXT)
        assert texts(page, "//*[@class='bank']/li") == sorted(
            w["form"] for w in content["words"][1:]
        )
    else:
        assert texts(page, f"{TEXT}/p") == [part["text"] for part in content["paragraphs"]]
        assert len(texts(page, "//td[@class='sentence']")) == len(meanings)


@pytest.mark.parametrize(
    ("url", "licence"),
    [
        ("https://globalvoices.org/2026/a/", "CC BY 3.0, https://creativecommons.org/licenses/by/"),
        ("https://www.theconversation.com/a", "CC BY-ND 4.0"),
        ("https://globalvoices.org.example/a", ""),
    ],
)
def test_the_credit_names_a_licence_that_asks_for_it(teacher, url, licence):
    editor = Editor.of(teacher, article(url=url))
    named = one(editor.page, "//p[contains(@class, 'credit')]").partition("Licence: ")[2]
    assert named.startswith(licence) and bool(named) == bool(licence)
    assert "licence does not allow" not in one(editor.page, STATUS)
    assert ("licence does not allow" in one(editor.press(title="Mine"), STATUS)) == (
        "ND" in licence
    )
    assert all(str(TERMS[key]).startswith(own.name) for key, own in LICENCES.items())
