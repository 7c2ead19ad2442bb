"""A prepared query must answer as the ORM does."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection, transaction
from django.db.models import Count
from django.db.transaction import TransactionManagementError
from django.forms.models import model_to_dict
from django.http import Http404

from leagues.models import League, Player, Season, Week
from pubpoker.shared import prepared
from pubpoker.shared.prepared import Given, GivenIds, Prepared, by_key, by_key_or_404


def test_each_run_has_its_own_values(league, other_league):
    names = Prepared(League.objects.filter(pk=Given("pk")).values_list("name", flat=True))
    found = [names.all(pk=pk) for pk in (league.pk, other_league.pk, "", None, "' OR ''='")]
    assert found == [["The Crown"], ["The Swan"], [], [], []]


def test_rows_come_whole_with_their_relations(season, django_assert_num_queries):
    rows = Season.objects.select_related("league", "round").annotate(owed=Count("weeks"))
    query = Prepared(rows.filter(pk=Given("pk")))
    for _ in range(2):
        with django_assert_num_queries(1):
            found = query.first(pk=season.pk)
            assert (found.league.name, found.round.starts_on) == ("The Crown", date(2027, 1, 4))
        assert (found.owed, model_to_dict(found)) == (12, model_to_dict(rows.get()))


def test_a_column_that_only_orders_the_rows_is_left_out(league, other_league):
    rows = League.objects.values_list("rules").distinct().order_by("name")
    assert Prepared(rows).all() == list(rows) == [("pub",), ("pub",)]


def test_what_the_queryset_prefetches_comes_too(season, django_assert_num_queries):
    found = by_key(Season.objects.prefetch_related("weeks"), season.pk)
    with django_assert_num_queries(0):
        assert len(found.weeks.all()) == 12


@pytest.mark.parametrize(("later_by", "weeks"), [(timedelta(0), 3), (-timedelta.resolution, 2)])
def test_an_instant_is_compared_exactly_in_any_zone(season, later_by, weeks):
    due = Prepared(Week.objects.filter(deadline__lte=Given("now")))
    now = season.weeks.get(number=3).deadline + later_by
    assert len(due.all(now=now.astimezone(ZoneInfo("America/Los_Angeles")))) == weeks


def test_any_number_of_ids_may_be_given(players):
    chosen = Prepared(Player.objects.filter(pk__in=GivenIds("ids")).values_list("pk", flat=True))
    assert chosen.all(ids=[]) == []
    ada, ben = players[0].pk, players[1].pk
    found = chosen.all(ids=[ada, ben, ada, *map(str, range(70_000))])
    assert sorted(found) == sorted([ada, ben])


def test_rows_keep_the_parent_that_they_were_found_by(season):
    weeks = Prepared(Week.objects.filter(season=Given("season"), starts_on__gt=Given("after")))
    found = weeks.of(season=season, after=date(2027, 3, 8))
    assert [(each.number, each.season is season) for each in found] == [(11, True), (12, True)]


def test_a_key_is_looked_for_only_among_the_rows_given(league, other_league):
    rows = League.objects.filter(name="The Crown")
    assert (by_key(rows, league.pk), by_key(rows, other_league.pk)) == (league, None)
    with pytest.raises(Http404):
        by_key_or_404(League.objects.none(), league.pk)


def test_nothing_is_kept_for_a_queryset_that_has_gone(league):
    gc.collect()
    before = len(prepared._BY_KEY)
    by_key(League.objects.all(), league.pk)
    assert len(prepared._BY_KEY) == before


@pytest.mark.django_db(transaction=True)
def test_each_thread_asks_on_its_own_connection(league):
    rows = League.objects.all()

    def name():
        with closing(connection):
            return by_key(rows, league.pk).name

    assert by_key(rows, league.pk) == league
    with ThreadPoolExecutor(1) as other:
        assert other.submit(name).result() == "The Crown"


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_lock_always_needs_a_transaction():
    rows = League.objects.select_for_update()
    with transaction.atomic():
        by_key(rows, "any")
    with pytest.raises(TransactionManagementError):
        by_key(rows, "any")


@pytest.mark.postgres
def test_only_a_prepared_query_leaves_its_plan_on_the_server(league):
    by_key(League.objects.annotate(kept=Count("seasons")), league.pk)
    League.objects.annotate(forgotten=Count("seasons")).get(pk=league.pk)
    with connection.cursor() as cursor:
        cursor.execute("SELECT string_agg(statement, ' ') FROM pg_prepared_statements")
        [statements] = cursor.fetchone()
    assert ('"kept"' in statements, '"forgotten"' in statements) == (True, False)


def test_the_query_log_shows_a_prepared_query(league, django_assert_num_queries):
    with django_assert_num_queries(1) as log:
        by_key(League.objects.all(), league.pk)
    assert f"'{league.pk}'" in log[0]["sql"]
