import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ranking.evaluation import formulas
from ranking.training import LabelledText, train
from terrace.library.models import StoredComparator
from tests.support.databases import on_sqlite
from tests.support.texts import mixed_rows, starter_texts, write_rows

pytestmark = on_sqlite


def evaluate(folder, *arguments):
    out, err = StringIO(), StringIO()
    call_command("evaluate", *arguments, "--output", folder / "out", stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def tables(folder):
    report = json.loads((folder / "out" / "report.json").read_text(encoding="utf-8"))
    return {key: table["rows"] for key, table in report["tables"].items()}


def graded(language="en", every=2):
    rows = starter_texts(language)[::every]
    return [{"text": row["text"], "level": 3 * i // len(rows)} for i, row in enumerate(rows)]


def test_a_labelled_file_gets_every_experiment_as_tables_plots_and_json(tmp_path):
    rows = [row | {"level_name": ["A2", "B2", "C2|<b>"][row["level"]]} for row in graded()]
    path = write_rows(tmp_path / "$mine$.jsonl", [*rows, {"text": "It has no level."}])
    out, err = evaluate(tmp_path, path, "--repeats=1")
    found = tables(tmp_path)
    assert out == (tmp_path / "out" / "report.md").read_text(encoding="utf-8")
    assert "line 21" in err and r"A2 / C2\|\<b>" in out
    assert set(found) == {
        "spearman", "pairs", "levels", "distances", "within_pairs", "within_sorting",
        "across_pairs", "across_sorting", "across_searching", "level_pairs", "laws",
        "k_sorting", "k_searching", "amount_of_data", "number_of_pairs",
    }  # fmt: skip
    assert {"SVR", "Unigram", "Multi-class SVM", "Dale-Chall"} < set(found["within_pairs"][0])
    figure = found["spearman"][0]["Comparator"]
    assert figure["value"] > 0.6 and figure["low"] < figure["value"] < figure["high"]
    assert found["across_pairs"][0]["Default recipe"]["value"] > 0.7
    assert (tmp_path / "out" / "amount_of_data.png").read_bytes().startswith(b"\x89PNG")


def test_a_text_that_was_trained_on_is_not_tested_on(tmp_path):
    rows = graded(every=8)
    paths = [write_rows(tmp_path / f"{name}.jsonl", rows) for name in ("first", "again")]
    out, _ = evaluate(tmp_path, *paths, "--repeats=1")
    assert f"{len(rows)} texts of again are also in first" in out
    assert "across_pairs" not in tables(tmp_path)


def test_two_folders_of_one_text_are_scored_and_the_report_says_what_it_left_out(
    tmp_path, monkeypatch, request
):
    monkeypatch.setattr(formulas, "find_spec", lambda name: None)
    formulas.formulas.cache_clear()
    request.addfinalizer(formulas.formulas.cache_clear)
    for name, index in (("easy", 0), ("difficult", -1)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.txt").write_text(starter_texts("ja")[index]["text"], encoding="utf-8")
    out, _ = evaluate(tmp_path, "--easy", tmp_path / "easy", "--difficult", tmp_path / "difficult")
    assert tables(tmp_path)["pairs"][0]["Comparator"]["value"] == 1
    assert "jreadability is left out" in out and "too few texts" in out


@pytest.mark.parametrize(
    ("level", "before", "after", "message"),
    [
        (None, [], [], "No text in set has a level"),
        (2, [], [], "All the texts in set have level 2"),
        ("own", [], ["--language=xx"], "not supported"),
        ("own", [], ["--repeats=0"], "1 or more"),
        ("own", [], ["--easy=folder"], "both --easy and --difficult"),
        ("own", [], ["--only=a=b"], "--only does not go with"),
        ("own", ["topics", "another"], [], "Give one path"),
        ("own", ["topics"], ["--only=category"], "FIELD=VALUE"),
        ("own", ["topics"], ["--only=category=Info"], "No row has category=Info"),
        ("own", ["topics"], [], "Too few titles"),
    ],
)
def test_unusable_input_is_refused_with_its_cause(tmp_path, level, before, after, message):
    rows = [row if level == "own" else row | {"level": level} for row in graded(every=10)]
    with pytest.raises(CommandError, match=message):
        evaluate(tmp_path, *before, write_rows(tmp_path / "set.jsonl", rows), *after)
    assert not list(tmp_path.glob("out/*"))


def test_an_output_that_is_a_file_is_refused_and_kept(tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(CommandError, match="cannot be made"):
        evaluate(tmp_path, write_rows(tmp_path / "set.jsonl", graded(every=10)))
    assert (tmp_path / "out").read_text() == "mine"


def test_a_stored_comparator_is_scored_on_its_own_language_only(tmp_path, db):
    path = write_rows(tmp_path / "set.jsonl", [row | {"group": "one"} for row in graded(every=5)])
    backwards = train("en", [[LabelledText(row["text"], -row["level"]) for row in graded(every=5)]])
    StoredComparator.objects.create(
        name="backwards",
        language="en",
        fingerprint=backwards.fingerprint,
        data=backwards.to_bytes(),
    )
    evaluate(tmp_path, path, "--comparator=backwards")
    assert tables(tmp_path)["spearman"][0]["Comparator"]["value"] < -0.5
    with pytest.raises(CommandError, match="are in French"):
        evaluate(tmp_path, write_rows(path, graded("fr", 10)), "--comparator=backwards")


def test_topics_searches_the_chosen_rows(tmp_path):
    rows = [
        row | {"title": f"school story{i}", "level": i % 5, "kind": "news" if i else "tale"}
        for i, row in enumerate(mixed_rows(61))
    ]
    path = write_rows(tmp_path / "set.jsonl", rows)
    out, _ = evaluate(tmp_path, "topics", path, "--only=kind=news", "--shipped")
    assert out.startswith("60 texts") and "cross-validated" not in out
    write_rows(path, [{name: row[name] for name in ("title", "text", "level")} for row in rows])
    assert "cross-validated" in evaluate(tmp_path, "topics", path)[0]
