"""Adding, hiding and deleting articles, each with all that derives from it in one transaction."""

import datetime
from collections.abc import Iterable, Mapping, Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ranking.comparator import Comparator
from terrace.errors import InputError
from terrace.library.analysis import Analysed, Draft, analyse, analyse_stored, one_line
from terrace.library.collections import writing
from terrace.library.fulltext import add_to_index
from terrace.library.identity import wording_of
from terrace.library.models import Article, Collection, DeletedText, Order
from terrace.library.orders import add_entries, remove_entries
from terrace.library.parallel import batched
from terrace.library.switching import working_comparator

# Articles in one transaction: enough to be quick, and few enough that other writers get a turn.
BATCH = 250


def analyse_drafts(collection: Collection, drafts: Iterable[Draft]) -> list[Analysed]:
    """The slow half of adding articles, which needs no lock."""
    comparator = working_comparator(collection)
    return [analyse(comparator, draft) for draft in drafts]


def held_keys(collection: Collection, keys: Iterable[str]) -> set[str]:
    """Those of these digests and wordings that belong to the collection's articles."""
    keys, articles = list(keys), collection.articles
    return {
        *articles.filter(digest__in=keys).values_list("digest", flat=True),
        *articles.filter(wording__in=keys).values_list("wording", flat=True),  # type: ignore[arg-type]
    }


def deleted_keys(collection: Collection, keys: Iterable[str]) -> set[str]:
    """Those of these digests and wordings that belong to texts that an admin deleted."""
    deleted = DeletedText.objects.filter(collection=collection, digest__in=list(keys))
    return set(deleted.values_list("digest", flat=True))


def insert_articles(collection: Collection, texts: Sequence[Analysed]) -> list[Article | None]:
    """Store the texts and give their articles; None stands for one that is there or was deleted."""
    with writing(collection):
        comparator = working_comparator(collection)
        keys = {key for text in texts for key in text.keys}
        known = held_keys(collection, keys) | deleted_keys(collection, keys)
        results: list[Article | None] = []
        new: list[tuple[Article, Analysed]] = []
        for text in texts:
            if known & text.keys:
                results.append(None)
                continue
            known |= text.keys
            if text.fingerprint != comparator.fingerprint:  # the comparator changed meanwhile
                text = analyse_stored(comparator, text.draft)
            article = Article(
                collection=collection,
                digest=text.digest,
                wording=text.wording,
                length=text.whole.length,
                **vars(text.draft),
            )
            results.append(article)
            new.append((article, text))
        Article.objects.bulk_create([article for article, _text in new])
        by_id = {article.id: text for article, text in new}
        add_entries(collection.orders_in_service(), comparator, by_id)
        _index(by_id)
    return results


def store_derived(
    orders: Iterable[Order], comparator: Comparator, texts: Mapping[int, Analysed]
) -> None:
    """Place stored articles, given by id, in orders, and renew all else that derives from them."""
    add_entries(orders, comparator, texts)
    _index(texts)
    held = Article.objects.filter(id__in=texts).values_list("id", "length", "wording")
    changed = [
        Article(id=id, length=texts[id].whole.length, wording=texts[id].wording)
        for id, length, wording in held
        if (length, wording) != (texts[id].whole.length, texts[id].wording)
    ]
    Article.objects.bulk_update(changed, ["length", "wording"])


def draft_of(article: Article) -> Draft:
    return Draft(article.title, article.text, article.url, article.source, article.date)


def hide_articles(articles: QuerySet[Article]) -> None:
    """Take articles out of every order, and so out of every list, but keep their text."""
    for collection, batch in _by_collection(articles):
        with writing(collection):
            remove_entries(collection.orders.all(), batch)
            batch.update(hidden=True)


def show_articles(articles: QuerySet[Article]) -> None:
    for collection, batch in _by_collection(articles):
        with writing(collection):
            hidden = batch.filter(hidden=True)
            _place(collection, hidden)
            hidden.update(hidden=False)


def retitle(article: Article, title: str) -> None:
    """The title bears on an article's tags, passages and index terms, so they are made again."""
    if not (title := one_line(title)):
        raise InputError(_("A title cannot be empty."))
    collection, this = article.collection, Article.objects.filter(id=article.id)
    with writing(collection):
        if this.exclude(title=title).update(title=title):
            remove_entries(collection.orders.all(), this)
            _place(collection, this.filter(hidden=False))


def delete_articles(articles: QuerySet[Article], for_good: bool = True) -> int:
    """Delete articles. Unless `for_good` is off, no import or crawl brings the same text back."""
    deleted = 0
    for collection, batch in _by_collection(articles):
        with writing(collection):
            deleted += batch.count()
            if for_good:
                DeletedText.objects.bulk_create(
                    DeletedText(collection=collection, digest=key)
                    for digest, text in batch.values_list("digest", "text").iterator(20)
                    for key in (digest, wording_of(text))
                )
            remove_entries(collection.orders.all(), batch)
            batch.only("id").delete()
    return deleted


def expire_articles(collection: Collection) -> int:
    """Delete articles older than the collection keeps. Hidden ones stay, so as not to return."""
    if not collection.keep_days:
        return 0
    oldest = timezone.now() - datetime.timedelta(days=min(collection.keep_days, 100_000))
    expired = collection.articles.filter(added__lt=oldest, hidden=False)
    return delete_articles(expired, for_good=False)


def _place(collection: Collection, articles: QuerySet[Article]) -> None:
    comparator = working_comparator(collection)
    texts = {article.id: analyse_stored(comparator, draft_of(article)) for article in articles}
    store_derived(collection.orders_in_service(), comparator, texts)


def _index(texts: Mapping[int, Analysed]) -> None:
    add_to_index((id, text.title_terms, text.terms) for id, text in texts.items())


def _by_collection(articles: QuerySet[Article]) -> Iterable[tuple[Collection, QuerySet[Article]]]:
    for collection in Collection.objects.filter(id__in=articles.values("collection")):
        ids = list(articles.filter(collection=collection).values_list("id", flat=True))
        for batch in batched(ids, BATCH):
            yield collection, Article.objects.filter(id__in=batch)
