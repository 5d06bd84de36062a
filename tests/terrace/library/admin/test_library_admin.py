import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from terrace.jobs.models import Job
from terrace.library.admin import articles, uploads
from terrace.library.checking import faults_of
from terrace.library.collections import ensure_orders
from terrace.library.comparators import shipped_comparator
from terrace.library.fulltext import holders
from terrace.library.models import Article, Collection, Marker, StoredComparator, Upload
from terrace.library.queries import open_collection
from terrace.library.switching import choose_next_comparator
from tests.support.jobs import run_waiting
from tests.support.school import own_comparator
from tests.support.texts import add, drafts, example, make_collection, starter_texts


def url(page, *args):
    return reverse(f"admin:library_{page}", args=args)


def jsonl(rows, name="texts.jsonl"):
    return SimpleUploadedFile(name, "".join(json.dumps(row) + "\n" for row in rows).encode())


def finish(client, response):
    """Let the workers run, and return the page of the job that the response led to."""
    run_waiting()
    return client.get(response.url)


def act(client, action, article, **more):
    fields = {"action": action, "_selected_action": article.pk, **more}
    return client.post(url("article_changelist"), fields)


def test_a_new_collection_takes_files_and_reports_the_bad_ones(admin_client):
    admin_client.post(url("collection_add"), {"name": " Year  9 ", "language": "en"})
    files = [
        jsonl(starter_texts()[:3]),
        SimpleUploadedFile("one.txt", example().encode("utf-16")),
        SimpleUploadedFile("empty.txt", b""),
    ]
    collection = Collection.objects.get(name="Year 9")
    response = admin_client.post(url("collection_import", collection.pk), {"texts": files})
    page = finish(admin_client, response).text
    assert "Added: 4." in page and "empty.txt" in page
    assert open_collection("Year 9").size == 4
    assert not Upload.objects.exists()


def test_an_import_of_nothing_or_of_too_much_is_refused(admin_client, news, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_MEGABYTES", 0)
    assert "required" in admin_client.post(url("collection_import", news.pk), {"x": "y"}).text
    too_large = {"texts": [jsonl(starter_texts())]}
    assert "is over 0 MB" in admin_client.post(url("collection_import", news.pk), too_large).text
    assert not Job.objects.exists()


def test_a_collections_settings_are_checked_and_saved(admin_client, news):
    other = make_collection("other", [])
    Collection.objects.filter(pk=other.pk).update(preferred=True)
    change = url("collection_change", news.pk)
    assert "one day or more" in admin_client.post(change, {"name": "news", "keep_days": 0}).text
    assert "36500" in admin_client.post(change, {"name": "news", "keep_days": 10**10}).text
    assert "already exists" in admin_client.post(change, {"name": "other"}).text
    admin_client.post(change, {"name": "news", "keep_days": 30, "preferred": "on"})
    assert Collection.objects.get(preferred=True).keep_days == 30


def test_a_collection_is_deleted_in_the_background(admin_client, news):
    assert "cannot be undone" in admin_client.get(url("collection_delete", news.pk)).text
    response = admin_client.post(url("collection_delete", news.pk), {"post": "yes"})
    assert finish(admin_client, response).context["job"].state == "done"
    assert not Collection.objects.exists() and not Article.objects.exists()


def test_an_article_is_hidden_and_shown_again(admin_client, news):
    article = news.articles.first()
    act(admin_client, "hide", article)
    assert open_collection("news").size == 39
    hidden = admin_client.get(url("article_changelist"), {"hidden__exact": 1})
    assert list(hidden.context["cl"].result_list) == [article]
    act(admin_client, "show", article)
    assert open_collection("news").size == 40
    assert faults_of(news) == []


def test_an_article_is_deleted_only_when_confirmed_and_does_not_come_back(admin_client, news):
    article = news.articles.first()
    assert "Delete for good?" in act(admin_client, "delete", article).text
    assert admin_client.post(url("article_delete", article.pk), {"post": "yes"}).status_code == 403
    assert news.articles.count() == 40
    act(admin_client, "delete", article, sure="yes")
    add(news, drafts())
    assert news.articles.count() == 39
    assert faults_of(news) == []


def test_the_list_of_articles_counts_only_so_far_in_few_queries(
    admin_client, news, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(articles, "MOST_LISTED", 30)
    with django_assert_max_num_queries(10):
        page = admin_client.get(url("article_changelist"))
    assert "The newest 30." in page.text
    assert all(article.level for article in page.context["cl"].result_list)


def test_articles_are_found_by_their_titles(admin_client, news):
    article = news.articles.last()
    page = admin_client.get(url("article_changelist"), {"q": article.title.upper()})
    assert list(page.context["cl"].result_list) == [article]


def test_a_title_is_edited_with_all_that_derives_from_it(admin_client, news):
    article, title = news.articles.first(), "Quagga murdered by gunman"
    page = url("article_title", article.pk)
    assert page in admin_client.get(url("article_change", article.pk)).text
    assert "required" in admin_client.post(page, {"title": " "}).text
    assert title in admin_client.post(page, {"title": f" {title}\x07"}, follow=True).text
    assert article.entries.get(order__kind="articles").subjects
    assert holders([["quagga"]], 1)[0].tolist() == [article.pk]
    act(admin_client, "hide", article)
    admin_client.post(page, {"title": "Calm"})
    assert open_collection("news").size == 39 and faults_of(news) == []


def test_an_articles_text_and_address_stay_text(admin_client, news):
    news.articles.update(title="<b>x</b>", text="<i>y</i>", url="javascript:alert(1)")
    page = admin_client.get(url("article_change", news.articles.first().pk)).text
    assert "&lt;i&gt;y" in page and "<b>x" not in page and "javascript:" not in page


def test_a_marker_is_placed_moved_and_removed(admin_client, news):
    make_collection("other", [])

    def labels():
        return [[m.label for m in open_collection(name).own_markers] for name in ("news", "other")]

    file = SimpleUploadedFile("unit.txt", example().encode())
    admin_client.post(url("marker_add"), {"collection": news.pk, "label": "Unit 3", "file": file})
    assert labels() == [["Unit 3"], []]
    marker = Marker.objects.get()
    moved = {"collection": open_collection("other").id, "label": "Unit 4", "text": marker.text}
    admin_client.post(url("marker_change", marker.pk), moved)
    assert labels() == [[], ["Unit 4"]]
    admin_client.post(url("marker_delete", marker.pk), {"post": "yes"})
    assert labels() == [[], []]


@pytest.mark.parametrize("text", ["", example("ja")])
def test_an_empty_or_foreign_marker_is_refused(admin_client, news, text):
    page = admin_client.post(url("marker_add"), {"collection": news.pk, "label": "X", "text": text})
    assert page.context["errors"] and not Marker.objects.exists()


def test_a_marker_is_stored_once(admin_client, news):
    fields = {"collection": news.pk, "label": "Unit 3", "text": example()}
    admin_client.post(url("marker_add"), fields)
    assert "already a marker" in admin_client.post(url("marker_add"), fields).text
    assert admin_client.post(url("marker_change", Marker.objects.get().pk), fields).url


def train(client, easy, difficult, name="ours", **more):
    fields = {"name": name, "language": "en", "easy": jsonl(easy), "difficult": jsonl(difficult)}
    return client.post(url("storedcomparator_add"), fields | more)


def test_three_texts_a_side_give_no_accuracy(admin_client):
    texts = starter_texts()
    page = finish(admin_client, train(admin_client, texts[:3], texts[-3:]))
    assert "accuracy is unknown" in page.text and "%" not in page.context["job"].summary
    assert "Too few texts" in admin_client.get(url("storedcomparator_changelist")).text


def test_swapped_sets_and_a_missing_column_are_named(admin_client):
    texts = starter_texts()
    assert "Swap" in finish(admin_client, train(admin_client, texts[-12:], texts[:12])).text
    table = SimpleUploadedFile("easy.csv", b"title,story\nA,B")
    fields = {"name": "ours", "language": "en", "easy": table, "difficult": jsonl(texts)}
    page = finish(admin_client, admin_client.post(url("storedcomparator_add"), fields))
    assert "easy.csv: No column is headed “text”" in page.text
    assert not StoredComparator.objects.exists()


def test_a_name_in_use_is_replaced_only_with_consent(admin_client):
    old, texts = own_comparator(), starter_texts()
    assert "already called" in train(admin_client, texts[:3], texts[-3:]).text
    make_collection("Year 9", drafts()[:2], comparator="ours")
    assert "sorts these again: Year 9" in train(admin_client, texts[:3], texts[-3:]).text
    assert not Job.objects.exists()
    finish(admin_client, train(admin_client, texts[:3], texts[-3:], replace="on"))
    assert open_collection("Year 9").fingerprint != old.fingerprint


def test_a_trained_comparator_shows_its_accuracy_and_takes_over(admin_client, news):
    texts = starter_texts()
    page = finish(admin_client, train(admin_client, texts[:12], texts[-12:])).text
    assert "held-out" in page and "With 12 texts on the smaller side" in page
    assert "%</td>" in admin_client.get(url("storedcomparator_changelist")).text

    before = open_collection("news").fingerprint
    response = admin_client.post(url("collection_switch", news.pk), {"comparator": "ours"})
    assert "switching to ours" in admin_client.get(url("collection_changelist")).text
    assert open_collection("news").fingerprint == before
    finish(admin_client, response)
    assert open_collection("news").fingerprint != before
    assert faults_of(news) == []


def test_only_an_unused_trained_comparator_can_be_deleted_with_all_its_versions(admin_client, news):
    def delete(stored):
        return admin_client.post(url("storedcomparator_delete", stored.pk), {"post": "yes"})

    older, ours = own_comparator(), own_comparator()
    choose_next_comparator(news, "ours")
    ensure_orders(news, older)
    assert delete(ours).status_code == delete(shipped_comparator("fr")).status_code == 403
    assert "Delete…" not in admin_client.get(url("storedcomparator_changelist")).text
    choose_next_comparator(news, "default-en")
    assert admin_client.get(url("storedcomparator_changelist")).text.count("Delete…") == 1
    assert delete(ours).url == url("storedcomparator_changelist")
    assert not StoredComparator.objects.filter(name="ours").exists()
    assert faults_of(news) == []


def test_failed_training_says_why_and_can_be_tried_again(admin_client):
    assert "shipped" in train(admin_client, [], [], name="default-en").text
    job = finish(admin_client, train(admin_client, starter_texts()[:5], [])).context["job"]
    assert job.state == "failed" and "Difficult texts: there is no text" in job.summary
    again = admin_client.post(job.get_absolute_url()).url
    assert Job.objects.get(state="waiting").arguments == job.arguments
    Job.objects.filter(state="waiting").update(state="running")
    assert admin_client.post(job.get_absolute_url()).url == again
    assert job not in admin_client.get(reverse("admin:index")).context["jobs"]


def test_an_import_of_faults_alone_fails_and_can_be_dismissed(admin_client, news):
    files = {"texts": [jsonl([{"text": "Hello"}])]}
    page = finish(admin_client, admin_client.post(url("collection_import", news.pk), files))
    job = page.context["job"]
    assert job.state == "failed" and "texts.jsonl, line 1: The text is too short" in page.text
    assert "Dismiss" in admin_client.get(reverse("admin:index")).text
    for _click in range(2):
        page = admin_client.post(job.get_absolute_url(), {"dismiss": ""}, follow=True)
        assert job.title not in page.text
    assert "Failed, dismissed" in admin_client.get(reverse("admin:jobs_job_changelist")).text

    Upload.objects.all().delete()
    assert "no longer here" in finish(admin_client, admin_client.post(job.get_absolute_url())).text


def test_a_jobs_page_leads_on_only_within_the_site(admin_client, news):
    admin_client.post(url("collection_delete", news.pk), {"post": "yes"})
    page = Job.objects.get().get_absolute_url()
    assert admin_client.get(page, {"next": "//elsewhere.example"}).context["next"] is None
