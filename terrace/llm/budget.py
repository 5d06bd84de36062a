"""Each teacher's daily quota, and the night's budget. `owner_id` None stands for the night."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from terrace.errors import TerraceError
from terrace.jobs.nights import latest_night
from terrace.llm.models import Limits, Spending

KEPT = timedelta(days=30)


class QuotaSpent(TerraceError):
    status = 429

    def __init__(self) -> None:
        super().__init__(
            _(
                "You have used today’s quota of the language model. Try again tomorrow, or ask "
                "your admin to raise it."
            )
        )


def limits() -> Limits:
    return Limits.objects.first() or Limits(pk=1)


def tokens_left(owner_id: int | None) -> int:
    today = Spending.objects.filter(owner_id=owner_id, day=_day(owner_id))
    allowed = limits().teacher if owner_id else limits().night
    return max(0, allowed - (today.aggregate(sum=Sum("tokens"))["sum"] or 0))


def percent_left(owner_id: int) -> int:
    return -(-100 * tokens_left(owner_id) // max(1, limits().teacher))


def require_tokens(owner_id: int | None) -> int:
    if not (left := tokens_left(owner_id)):
        raise QuotaSpent
    return left


def spend(owner_id: int | None, tokens: int) -> None:
    # She may have deleted her account while the model worked.
    if tokens and (owner_id is None or User.objects.filter(pk=owner_id).exists()):
        Spending.objects.create(owner_id=owner_id, day=_day(owner_id), tokens=tokens)


def spent_lately() -> list[tuple[str | None, int]]:
    """By teacher's name, most first."""
    totals = Spending.objects.values_list("owner__username").annotate(sum=Sum("tokens"))
    return list(totals.order_by("-sum"))


def forget_old_spending() -> None:
    Spending.objects.filter(day__lte=timezone.localdate() - KEPT).delete()


def _day(owner_id: int | None) -> date:
    """A night's work may go on past midnight."""
    return timezone.localdate() if owner_id else latest_night(timezone.now())
