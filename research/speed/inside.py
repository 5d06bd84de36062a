"""Work that runs inside an installation, through `Installation.call`."""


def skip_tonight() -> None:
    """Or `serve` would catch up on the night's backup and fits while it is being timed."""
    from django.utils import timezone

    from terrace.jobs.models import Night
    from terrace.jobs.nights import latest_night

    Night.objects.get_or_create(date=latest_night(timezone.now()))


def admin_session() -> str:
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client()
    client.force_login(
        User.objects.get_or_create(username="timer", is_staff=True, is_superuser=True)[0]
    )
    return client.cookies["sessionid"].value


def collection_id(name: str) -> int:
    from terrace.library.models import Collection

    return Collection.objects.get(name=name).id


def articles_of_about(words: int, count: int) -> list[int]:
    from terrace.library.models import Article

    articles = Article.objects.filter(collection__name="news", length__gte=words)
    return list(articles.order_by("length").values_list("id", flat=True)[:count])


def crawl_in_the_background(feeds: list[str]) -> None:
    from terrace.library.models import Collection
    from terrace.sources.adding import add_source
    from terrace.sources.runs import start_runs

    collection = Collection.objects.get(name="news")
    start_runs([add_source(collection, feed) for feed in feeds])


def size_of(name: str) -> int:
    from terrace.library.queries import open_collection

    return open_collection(name).size


def article_ids(name: str) -> list[int]:
    from terrace.library.models import Article

    return list(Article.objects.filter(collection__name=name).values_list("id", flat=True))
