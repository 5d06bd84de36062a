import gzip
import io
from contextlib import suppress

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking.glossary import look_up
from terrace.dictionaries import files
from terrace.dictionaries.articles import LONGEST_MEANING, translations
from terrace.dictionaries.lookup import require_installed, translated
from terrace.dictionaries.models import BilingualDictionary, Bucket
from terrace.errors import InputError, TerraceError, TooLarge
from terrace.jobs.models import Job
from terrace.library.models import Upload
from tests.support.dictionaries import ENGLISH_GERMAN, dictd, installed, stardict
from tests.support.jobs import run_now

pytestmark = pytest.mark.django_db
ADD = "/admin/dictionaries/bilingualdictionary/add/"


def meaning(dictionary, text, word):
    return translated(look_up(text, dictionary.language, word), dictionary)


@pytest.mark.parametrize(
    ("article", "wanted"),
    [
        ("w /w/\n1. a, b\n2. c\n", [("a, b", ""), ("c", "")]),
        ("w <v>\nwalk 2.\nto go on foot\n", [("walk", "verb")]),
        ("w\nAmt <neut> [adm.]\n   Note: von\n see: {x}\n", [("Amt", "noun")]),
        ("w\nI. <V> 1. a (for - b)\nII. <N> [c] d", [("a", "verb"), ("d", "noun")]),
        ("w\n(verb (common))\n   Note: in kana(1) a, (2) (f) b\n", [("a", ""), ("b", "")]),
    ],
)  # fmt: skip
def test_the_layouts_of_freedict_are_read(article, wanted):
    assert [own[:2] for own in translations(article)] == wanted


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["\n", "1. ", "(2) ", "<n>", "(", ")", ", ", "\0"]) | st.text()))
def test_any_article_gives_short_lines_of_text(pieces):
    for own in translations("".join(pieces)):
        assert 0 < len(own.meaning) <= 3 * LONGEST_MEANING and not set(own.meaning) & set("\0\n")


@settings(max_examples=40)
@given(st.binary(max_size=40), st.binary(max_size=40))
def test_any_bytes_are_read_or_refused(index, data):
    given_files = {"a.ifo": b"sametypesequence=h", "a.idx": index, "a.dict": data}
    with suppress(TerraceError):
        book = files.read_book({name: io.BytesIO(own) for name, own in given_files.items()})
        assert all(article.startswith(word) for word, article in book.articles)


def test_an_article_of_any_length_is_read_whole():
    articles = [(f"w{length}", "x" * length) for length in range(1, 200)]
    book = files.read_book({name: io.BytesIO(own) for name, own in dictd(articles).items()})
    assert list(book.articles) == articles


def test_the_sense_and_the_part_of_speech_choose_the_translation():
    german = installed()
    assert meaning(german, "He faces a charge of murder.", "charge").meaning == "Anklage"
    fee = meaning(german, "Customers pay an extra charge.", "charge")
    assert [sense.meaning for sense in fee.senses[:3]] == ["Gebühr", "Anklage", "aufladen"]
    assert meaning(german, "They charged the battery.", "charge").meaning == "aufladen"
    assert german.credit == (
        "Little English-German Dictionary, Creative Commons Attribution-ShareAlike 3.0"
    )


@pytest.mark.parametrize(
    ("language", "text", "word", "headword", "gender"),
    [
        ("fr", "Voilà une loutre.", "loutre", "loutre", "f"),
        ("ja", "パンを食べた。", "食べた", "食べる", ""),
        ("zh", "他在銀行。", "銀行", "银行", ""),
    ],
)
def test_every_language_can_have_a_dictionary(language, text, word, headword, gender):
    mark = "<n, fem>" if gender else ""
    german = installed(dictd([(headword, f"{headword} {mark}\nWort\n")], "own"), language, "de")
    gloss = meaning(german, text, word)
    assert (gloss.meaning, gloss.gender) == ("Wort", gender)


def test_a_gap_is_filled_only_in_a_language_that_the_class_reads():
    assert "rain" in meaning(installed(), "We saw a rainbow.", "rainbow").meaning
    german = installed(dictd([("本", "本\nBuch\n")], "freedict-jpn-deu"))
    assert meaning(german, "パンを食べた。", "食べた").meaning == ""


@pytest.mark.parametrize(
    ("kind", "article"), [("m", "Dürre & Not"), ("h", "<ol><li><b>Dürre</b> &amp; Not</li></ol>")]
)
def test_stardict_is_read(kind, article):
    german = installed(stardict([("drought", article)], kind), "en", "de")
    assert meaning(german, "A drought came.", "drought").meaning == "Dürre & Not"


def test_a_dictionary_replaces_the_one_for_its_languages_unless_it_is_refused():
    installed()
    installed(dictd([("drought", "drought\nTrockenzeit\n")]))
    with pytest.raises(InputError, match="No words"):
        installed(dictd([]))
    assert meaning(BilingualDictionary.objects.get(), "A drought.", "drought").meaning == (
        "Trockenzeit"
    )
    assert Bucket.objects.count() == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"freedict-eng-deu.dict.dz": None}, "A file is missing"),
        ({"freedict-eng-deu.dict.dz": b"not packed"}, "damaged"),
        ({"freedict-eng-deu.dict.dz": gzip.compress(b"short")}, "does not fit"),
        ({"other.index": b""}, "several dictionaries"),
    ],
)
def test_bad_files_are_refused_with_the_cause(changes, message):
    changed = {
        name: own for name, own in (dictd(ENGLISH_GERMAN) | changes).items() if own is not None
    }
    with pytest.raises(InputError, match=message):
        installed(changed)
    assert not BilingualDictionary.objects.exists()


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ENTRIES"])
def test_a_dictionary_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(files, limit, 3)
    with pytest.raises(TooLarge):
        installed()


def test_a_missing_dictionary_is_named_with_those_there_are():
    installed()
    require_installed("en", "de")
    with pytest.raises(InputError, match=r"English into “pl”.*de, en"):
        require_installed("en", "pl")


def test_the_command_installs_lists_and_removes(tmp_path, capsys):
    for name, data in dictd(ENGLISH_GERMAN, "mine").items():
        (tmp_path / name).write_bytes(data)
    index = str(tmp_path / "mine.index")
    with pytest.raises(CommandError, match="do not tell the languages"):
        call_command("dictionaries", "--install", index)
    call_command("dictionaries", "--install", index, "--language", "en", "--glosses", "de")
    assert capsys.readouterr().out.startswith("en\tde\t3\tLittle English-German")
    call_command("dictionaries", "--remove", "en", "de")
    assert not Bucket.objects.exists()


def test_only_an_admin_installs_from_the_pages(admin_client, client, django_user_model):
    def uploads(count):
        pairs = list(dictd(ENGLISH_GERMAN).items())[:count]
        return {"uploads": [SimpleUploadedFile(name, data) for name, data in pairs]}

    client.force_login(django_user_model.objects.create(username="ann"))
    client.post(ADD, uploads(2))
    assert "A file is missing" in admin_client.post(ADD, uploads(1)).text
    assert not Job.objects.exists() and not Upload.objects.exists()
    assert "English → German" in admin_client.post(ADD, uploads(2), follow=True).text
    assert not BilingualDictionary.objects.exists()
    run_now(job := Job.objects.get())
    assert "Installed: English → German." in admin_client.get(job.get_absolute_url()).text
    assert BilingualDictionary.objects.get().headwords == 3 and not Upload.objects.exists()
