"""A championship as head office plans it."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from finals.models import Championship, Final, Manager
from finals.rules.offers import HOLDING, OfferState
from leagues.models import Round, Season


def with_fields(finals: QuerySet[Final]) -> QuerySet[Final]:
    """Each with its count of `holders`, and of those the `unanswered`."""
    return (
        finals.select_related("round", "region", "national")
        .annotate(
            holders=Count("offers", filter=Q(offers__state__in=HOLDING)),
            unanswered=Count("offers", filter=Q(offers__state=OfferState.OPEN)),
        )
        .order_by("round__starts_on", "held_on", "name", "pk")
    )


def rounds_to_plan(championship: Championship) -> QuerySet[Round]:
    """Those with a region that lacks its regional, unless another championship has them."""
    planned = Final.objects.filter(round=OuterRef("round"), region=OuterRef("region"))
    lacking = Season.objects.filter(~Exists(planned), round=OuterRef("pk"), region__isnull=False)
    elsewhere = Final.objects.filter(round=OuterRef("pk")).exclude(championship=championship)
    return Round.objects.filter(Exists(lacking), ~Exists(elsewhere))


def managers_of(championship: Championship) -> QuerySet[Manager]:
    """A region's managers run its regionals in every championship."""
    managers = Manager.objects.filter(Q(final=None) | Q(final__championship=championship))
    return managers.select_related("user", "region", "final").order_by("user__email", "pk")
