import csv
import datetime
import io
import re
import shutil
import subprocess

import docx
import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from terrace.classroom.handouts.content import MOST_CHARACTERS, MOST_ITEMS, MOST_TASKS, MOST_WORDS
from terrace.classroom.jobs import tidy
from terrace.classroom.models import Handout
from terrace.classroom.texts import PART_PARAGRAPHS
from terrace.library.models import Collection
from tests.support.databases import on_both, on_sqlite
from tests.support.handouts import (
    HARBOUR,
    SHINKANSEN,
    WORD,
    Editor,
    article,
    gaps_in_the_text,
    html,
    one,
    rubies,
    tasks,
    word_xml,
)
from tests.support.texts import example, starter_texts

pytestmark = [pytest.mark.django_db, on_sqlite]

CREDIT = "//p[contains(@class, 'credit')]"
TEXT = "//article/div[contains(@class, 'text')]"
ALERT = "//*[@role='alert'][not(@hidden)]"


def words(*forms, meanings=None, readings=None):
    """The fields of a word list with just these words."""
    blank, rows = [""] * len(forms), list(range(len(forms)))
    return {
        "word": list(forms),
        "reading": readings or blank,
        "suggested": blank,
        "meaning": meanings or blank,
        "listed": rows,
    }


@pytest.fixture
def editor(client):
    made = article(source="Daily", url="https://d.example/1", date=datetime.date(2026, 3, 4))
    editor = Editor.of(client, made, level="A2")
    editor.press(**tasks(), name_line=None)
    return editor


def test_the_credit_says_adapted_once_anything_is_changed(editor):
    source = "“A wall for the harbour”, Daily, 4 Mar 2026. https://d.example/1"
    assert one(editor.press("print", line_numbers="on"), CREDIT) == f"Source: {source}"
    for change in ({"title": "Floods"}, {"chosen": [0, 2]}, {"paragraph": ["New.", "", ""]}):
        assert one(editor.press("print", **change), CREDIT) == f"Adapted from {source}"
    assert "Engineers" not in one(editor.press("print", chosen=[0, 2]), TEXT)


def test_she_can_name_the_publisher_of_a_text_that_was_imported_without_one(client):
    editor = Editor.of(client, article())
    assert editor.fields["source"] == [""]
    credit = one(editor.press("print", source="Daily"), CREDIT)
    assert credit == "Source: “A wall for the harbour”, Daily."


def test_the_level_follows_her_edits(client):
    easy, hard = starter_texts()[0]["text"], starter_texts()[-1]["text"]
    editor = Editor.of(client, article(hard))
    before = one(editor.page, "//*[@id='level-now']")
    page = editor.press(paragraph=[easy])
    assert one(page, "//*[@id='level-now']") < before
    assert f"was {before}" in one(page, "//*[@id='status']")


def test_she_adds_removes_and_explains_words(editor):
    assert len(editor.fields["word"]) == 10
    editor.press(**words("barrier", "", meanings=["a wall against water", "gone"]))
    editor.press("add", new_word="arrived")
    assert editor.fields["word"] == ["barrier", "arrive"]
    refused = editor.press("add", new_word="zebra")
    assert refused.status_code == 400 and "“zebra” is not in" in one(refused, ALERT)
    editor.press("suggest")
    assert len(editor.fields["word"]) >= 10
    assert one(editor.press("print"), "//tr[starts-with(normalize-space(th), 'barrier')]") == (
        "barrier (noun) a wall against water " + HARBOUR.split("\n")[0]
    )
    page = editor.press(chosen=[0])
    assert "arrive" in one(page, "//*[@id='status']") and not html(page).xpath(
        "//th[starts-with(., 'arrive')]"
    )


def test_gaps_have_a_key_and_nothing_else_gives_their_order_away(editor):
    forms = ("inspect", "give up", "flood", "give")
    page = editor.press("print", **gaps_in_the_text(*forms), **words(*forms))
    assert html(page).xpath("//section[contains(@class, 'answer-key')]//li/text()") == [
        "flooded",
        "inspected",
        "give … up",
    ]
    assert "They did not (3) the idea (3), although" in one(page, TEXT)
    assert html(page).xpath("//*[@class='bank']//li/text()") == ["flood", "give up", "inspect"]
    assert "flooded" not in one(page, "//article")


def test_a_reading_is_corrected_in_the_text_and_the_list_alike(client):
    editor = Editor.of(client, article(SHINKANSEN, "ja", "今日の旅"), readings="all")
    page = editor.press("print", corrections="今日＝こんにち\n駅=", **words("今日"))
    shown = rubies(page, TEXT)
    assert shown["今日"] == rubies(page, "//h1")["今日"] == "こんにち" and "駅" not in shown
    assert one(page, "//td[@class='reading']") == "こんにち"
    page = editor.press("print", **words("今日", readings=["こんじつ"]))
    assert rubies(page, TEXT)["今日"] == "こんじつ"


@pytest.mark.parametrize(
    "change",
    [
        {"reading": ["あく"]},
        {"corrections": "開=あ"},
        {"corrections": "開く=あく"},
        {"corrections": "開きました=あきました"},
    ],
)
def test_a_verbs_reading_is_corrected_in_both_wherever_she_writes_it(client, change):
    editor = Editor.of(client, article("会議を開きました。", "ja", "会議"), readings="all")
    editor.press(**words("開く", readings=["ひらく"]) | {"suggested": ["ひらく"]})
    assert rubies(editor.page, TEXT)["開"] == "ひら"
    page = editor.press("print", **change)
    assert (rubies(page, TEXT)["開"], one(page, "//td[@class='reading']")) == ("あ", "あく")


@pytest.mark.parametrize(
    ("language", "text", "base", "reading", "tag"),
    [
        ("ja", SHINKANSEN, "新幹線", "しんかんせん", "ja-JP"),
        ("zh", "我今天去银行。", "银行", "yínháng", "zh-CN"),
    ],
)
def test_the_word_file_has_real_ruby(client, language, text, base, reading, tag):
    response = Editor.of(client, article(text, language, "旅/行"), readings="all").press("docx")
    assert response["Content-Disposition"].endswith("%E6%97%85%20%E8%A1%8C.docx")
    [ruby] = word_xml(response).xpath(f"//w:ruby[w:rubyBase//w:t='{base}']", namespaces=WORD)
    assert ruby.xpath("string(w:rt)", namespaces=WORD).strip() == reading
    assert ruby.xpath("w:rubyPr/w:lid/@w:val", namespaces=WORD) == [tag]


def test_the_word_file_has_her_paper_her_text_and_the_key_on_its_own_page(editor):
    response = editor.press(
        "docx",
        paper="Letter",
        title="A <b>\x00\x0b wall",
        **words("crane"),
        **gaps_in_the_text("crane"),
    )
    document = docx.Document(io.BytesIO(response.content))
    assert document.sections[0].page_width.inches == 8.5
    texts = [paragraph.text for paragraph in document.paragraphs]
    assert (texts[0], texts[-1]) == ("A <b> wall", "1\tcrane")
    assert HARBOUR.split("\n")[0] in texts and any(t.startswith("Adapted from") for t in texts)
    assert document.paragraphs[texts.index("Answer key")].paragraph_format.page_break_before
    assert [cell.text for cell in document.tables[0].columns[0].cells] == ["crane (noun)"]


@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")),
    reason="needs LibreOffice and poppler",
)
def test_line_numbers_in_a_word_processor_are_those_of_the_page(client, tmp_path):
    editor = Editor.of(client, article(max((r["text"] for r in starter_texts()), key=len)))
    editor.press(line_numbers="on", size=16, **tasks())
    (tmp_path / "a.docx").write_bytes(editor.press("docx").content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    printed = subprocess.check_output(["pdftotext", "-layout", "a.pdf", "-"], cwd=tmp_path)
    numbered = dict(re.findall(r"^\s*(\d+) +(.+)$", printed.decode(), re.M))
    lines = html(editor.page).xpath("//*[@data-number]")
    assert len(lines) > 4
    assert numbered == {line.get("data-number"): line.text.strip() for line in lines}


def test_the_csv_opens_in_excel_and_stays_text(client):
    meanings = ['=HYPERLINK("x")', "＋駅", 'a "train", fast; very']
    editor = Editor.of(client, article(SHINKANSEN, "ja"))
    data = editor.press("csv", **words("今日", "駅", "新幹線", meanings=meanings)).content
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    rows = {row["Word"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert [rows[word]["Meaning"] for word in ("今日", "駅", "新幹線")] == [
        "'" + meanings[0],
        "'＋駅",
        meanings[2],
    ]
    assert rows["新幹線"]["Sentence"] == SHINKANSEN.split("\n")[0]
    assert "https://www.edrdg.org/edrdg/licence.html" in rows["駅"]["Source"]


def test_the_dictionarys_credit_links_to_its_licence(client):
    page = Editor.of(client, article(SHINKANSEN, "ja")).press("print", **words("駅"))
    licence = "https://www.edrdg.org/edrdg/licence.html"
    assert one(page, f"//a[@href='{licence}']") == licence


def test_french_words_come_with_meanings_and_genders(client):
    editor = Editor.of(client, article(starter_texts("fr")[25]["text"], "fr"), level="A2")
    assert len(list(filter(None, editor.fields["meaning"]))) > 5
    assert "noun, m." in one(editor.page, "//*[@id='words']")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"chosen": None}, "at least one paragraph"),
        ({"paragraph": ["word " * (MOST_CHARACTERS // 4)]}, "30,000 characters"),
        ({"corrections": "no sign"}, "“no sign”"),
        (words("wall", meanings=["x" * 500]), "400 characters"),
        (words(*["wall"] * (MOST_WORDS + 1)), "60 listed words"),
    ],
)
def test_a_handout_that_cannot_be_made_says_why_and_keeps_her_work(editor, change, message):
    for action in ("save", "docx"):
        response = editor.press(action, title="Mine", **change)
        assert response.status_code == 400 and message in one(response, ALERT)
        assert editor.fields["title"] == ["Mine"]
    assert not Handout.objects.exists()


@on_both
def test_the_largest_form_is_still_read(client):
    editor = Editor.of(client, article("\n\n".join(f"It is day {n}." for n in range(300))))
    assert len(editor.fields["paragraph"]) == PART_PARAGRAPHS
    most = [("cloze", *[{"answer": "day"}] * (MOST_ITEMS // MOST_TASKS))] * MOST_TASKS
    assert editor.press("save", **words(*["day"] * MOST_WORDS), **tasks(*most)).status_code == 302


def test_a_form_whose_credit_was_altered_is_refused(editor):
    response = editor.press("print", origin="x" + editor.fields["origin"][0])
    assert response.status_code == 400 and "out of date" in one(response, ALERT)


@on_both
def test_her_sample_is_stored_only_when_she_saves_it(client):
    article()
    sample = {"text": HARBOUR, "title": "Floods", "address": "https://d.example/2"}
    editor = Editor(client, client.post("/handouts/from-my-text/", sample))
    assert one(editor.press("print"), CREDIT) == "Source: https://d.example/2."
    assert editor.press("docx").status_code == 200
    assert not Handout.objects.exists() and not Session.objects.exists()
    saved = editor.press("save", source="Our coursebook", chosen=[0])
    assert one(client.get(saved.url), CREDIT) == "Adapted from Our coursebook."


def test_a_samples_own_furigana_reach_its_handout(client):
    article(SHINKANSEN, "ja")
    text = starter_texts("ja")[5]["text"] + "\n\n今日《こんにち》は雨《あめ》です。"
    page = html(client.post("/", {"text": text}))
    form = dict(page.get_element_by_id("sample-form").form_values())
    form |= {field.name: field.value for field in page.xpath("//input[@form='sample-form']")}
    editor = Editor(client, client.post("/handouts/from-my-text/", form))
    assert rubies(editor.press("print", readings="all"), f"{TEXT}/p[last()]")["今日"] == "こんにち"


def test_a_handout_of_an_example_says_that_it_is_invented(client):
    assert b"Invented text" in client.post("/handouts/from-my-text/", {"text": example()}).content
    assert client.post("/handouts/from-my-text/", {"text": " "}).status_code == 400


@on_both
def test_a_saved_handout_opens_as_she_left_it_even_when_its_collection_is_gone(teacher):
    editor = Editor.of(teacher, article())
    editor.press(title="Floods", chosen=[1], checking="on", size=16, **words("fragile"))
    address = editor.press("save").url
    Collection.objects.all().delete()
    again = Editor(teacher, teacher.get(address))
    for name in editor.fields.keys() - {"csrfmiddlewaretoken", "origin", "draft", "tab"}:
        assert name.startswith("version") or again.fields[name] == editor.fields[name]
    assert again.press("save", title="Tides").url == address
    assert Handout.objects.get().title == "Tides"


@on_both
def test_nobody_else_reaches_a_handout(teacher, colleague, head):
    made, visitor = article(), Client()
    for owner in (teacher, visitor):
        editor = Editor.of(owner, made)
        address = editor.press("save").url
        for other in {teacher, visitor, colleague, head, Client()} - {owner}:
            assert other.get(address).status_code == 404
            theirs = editor.fields | {"action": "save", "title": "Theirs", "signed_in": []}
            assert other.post(address, theirs).status_code == 404
            assert other.post(address + "delete/").status_code == 404
            assert address.encode() not in other.get("/handouts/").content
        assert colleague.post(address + "link/").status_code == 404
        assert owner.post(address + "delete/").status_code == 302
    assert not Handout.objects.exists()


@on_both
def test_a_visitors_handouts_become_hers_when_she_signs_in_or_else_expire(client, teacher):
    made = article()
    address = Editor.of(client, made).press("save").url
    Editor.of(Client(), made).press("save")
    client.post("/sign-in/", {"username": "aiko", "password": "a long password"})
    Handout.objects.update(saved=timezone.now() - datetime.timedelta(days=31))
    tidy(None)
    assert Handout.objects.get().owner == teacher.user
    assert teacher.get(address).status_code == 200
