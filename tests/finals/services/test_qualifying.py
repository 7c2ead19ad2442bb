"""Awarding the leagues' seats at a regional."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from finals.models import Final, SeatEvent
from finals.queries.league_seats import qualifying_line
from finals.queries.reviews import changed_tables
from finals.services import planning, qualifying
from leagues.models import Season
from pubpoker.audit.models import AuditEntry
from tests.build import override
from tests.finals.services.circuit import PASSED_OVER, codes
from tests.leagues.steps import fresh, refused, statements


def waiting(plan):
    return {each.season: each.waiting for each in plan.waiting}


def test_a_slow_pub_holds_up_nobody_and_joins_when_it_is_ready(circuit):
    ready, slow = circuit.pub("Ada Bo Cy"), circuit.pub("Di Ed Flo", week="pending")
    assert waiting(circuit.award()) == {slow: ("weeks_open", "too_few_games")}
    assert list(Season.objects.filter(seats_awarded=True)) == [ready]
    slow.weeks.update(outcome="published", settled_at="2027-04-01T11:00Z")
    assert waiting(circuit.award()) == {}
    assert (circuit.north.qualifiers, fresh(slow).seats_awarded) == (6, True)


def test_awarding_again_changes_nothing(circuit, crown):
    before = SeatEvent.objects.count(), AuditEntry.objects.count(), fresh(crown).revision
    circuit.award()
    assert (SeatEvent.objects.count(), AuditEntry.objects.count(), fresh(crown).revision) == before


def test_a_short_season_waits_for_head_office_to_approve_it(circuit, manager):
    short, shorter = (circuit.pub(names, week="rest") for names in ("Ada Bo", "Cy Di"))
    approval = override("too_few_games")
    with pytest.raises(PermissionDenied):
        qualifying.award_seats([circuit.north], actor=manager, override=approval)
    with refused("required"):
        circuit.award(override=override("too_few_games", reason=" "))
    plan = circuit.award(override=approval, only=[short.pk])
    assert waiting(plan) == {shorter: ("too_few_games",)}
    assert fresh(short).qualification.overridden == ["too_few_games"]
    assert (circuit.holders(), circuit.empty_seats()) == (["Ada", "Bo"], ["lapsed"])
    assert circuit.north.qualifiers == 2


@pytest.mark.usefixtures("crown")
def test_no_league_joins_once_the_list_is_closed_or_the_result_is_in(circuit, office):
    late = circuit.pub("Ivy Jo Kit")
    qualifying.set_list_closed(circuit.north, True, actor=office)
    circuit.award()
    qualifying.set_list_closed(circuit.north, False, actor=office)
    assert "leagues_left_out" in codes(circuit.play("Ada Bo Cy"))
    circuit.award()
    assert (circuit.holders(), fresh(late).seats_awarded) == (["Ada", "Bo", "Cy"], False)


def test_a_double_qualifier_keeps_the_better_rank_across_regions(circuit):
    south = circuit.regional("South")
    circuit.pub("Bo Ada Cy Di")
    circuit.pub("Ada Ed Flo Gus", south)
    circuit.award(circuit.north, south)
    assert (circuit.holders(), circuit.holders(south)) == (["Bo", "Cy", "Di"], ["Ada", "Ed", "Flo"])
    assert circuit.story("Di") == PASSED_OVER


def test_leagues_awarded_in_separate_batches_do_not_look_changed(circuit, monkeypatch):
    monkeypatch.setattr(qualifying, "LEAGUES_AT_A_TIME", 1)
    seasons = [circuit.pub("Ada Bo Cy Di"), circuit.pub("Ed Ada Flo Gus")]
    circuit.award()
    assert sorted(circuit.holders()) == ["Ada", "Bo", "Cy", "Ed", "Flo", "Gus"]
    for season in map(fresh, seasons):
        assert season.qualification.revision == season.revision


@pytest.mark.usefixtures("crown")
def test_an_earlier_offer_stands_against_a_better_rank(circuit):
    offer, south = circuit.offer("Cy"), circuit.regional("South")
    circuit.pub("Cy Ivy Jo Kit", south)
    circuit.award(south)
    assert (circuit.offer("Cy"), circuit.holders(south)) == (offer, ["Ivy", "Jo", "Kit"])


def test_a_player_level_in_two_leagues_waits_for_head_offices_choice(circuit, office):
    first, second = circuit.pub("Ada Bo", places=1), circuit.pub("Ada Cy", places=1)
    assert waiting(circuit.award()) == {first: ("tie",), second: ("tie",)}
    for _ in range(2):
        qualifying.choose_seat(circuit.players["Ada"], second, actor=office)
    with refused("invalid"):
        qualifying.choose_seat(circuit.players["Bo"], second, actor=office)
    circuit.award()
    assert circuit.holders() == ["Ada", "Bo"]
    assert AuditEntry.objects.filter(action="regional.chosen").count() == 1


def test_a_seat_passes_over_holders_and_those_who_declined_at_this_final(circuit):
    circuit.pub("Ada Bo Cy Di Ed", places=1)
    circuit.pub("Bo Cy", places=2)
    circuit.award()
    circuit.decline("Bo")
    circuit.decline("Ada")
    assert circuit.holders() == ["Cy", "Di"]


def test_a_tie_for_the_last_seat_waits_for_a_draw(circuit):
    season = circuit.pub("Ada=Bo Cy=Di Ed")
    assert (waiting(circuit.award()), circuit.holders()) == ({season: ("tie",)}, [])
    for not_a_draw in ("Cy", "Cy Cy", "Bo Cy", "Cy Di Ed"):
        with refused("not_tied"):
            circuit.draw(season, not_a_draw)
    circuit.draw(season, "Di Cy")
    circuit.draw(season, "Di Cy")
    circuit.award()
    assert circuit.holders() == ["Ada", "Bo", "Di"]
    assert AuditEntry.objects.filter(action="regional.drawn").count() == 1


def test_a_seat_that_passes_to_a_tie_waits_for_a_draw(circuit):
    season = circuit.pub("Ada Bo Cy Di=Ed")
    circuit.award()
    circuit.decline("Ada")
    assert circuit.empty_seats() == ["needs_draw"]
    circuit.draw(season, "Ed Di")
    assert circuit.holders() == ["Bo", "Cy", "Ed"]
    assert circuit.story("Ed") == "Won by coming 1st at Pub 1, declined on 1 Apr, passed to 4th"


@pytest.mark.parametrize("how", ["second seat", "award", "pass-down", "extra seat"])
def test_a_draw_is_dropped_once_it_would_decide_nothing(circuit, how):
    circuit.pub("Ada Bo Cy Di=Ed")
    circuit.pub("Ivy Di", places=1)
    circuit.award()
    circuit.decline("Ada")
    match how:
        case "second seat":
            circuit.decline("Bo")
        case "award":
            circuit.pub("Di", places=1)
            circuit.award()
        case "pass-down":
            circuit.decline("Ivy")
        case "extra seat":
            circuit.add_seat("Di", circuit.north)
    assert ({"Di", "Ed"} <= set(circuit.holders()), circuit.empty_seats()) == (True, [])


def test_two_draws_are_never_compared(circuit):
    season = circuit.pub("Ada=Bo Cy=Di", places=1)
    circuit.draw(season, "Ada Bo")
    circuit.draw(season, "Cy Di")
    circuit.set_table(season, "Ada=Di Bo Cy")
    assert waiting(circuit.award()) == {season: ("tie",)}


def test_a_seat_still_waiting_when_the_final_is_played_lapses(circuit):
    circuit.pub("Ada Bo Cy Di=Ed")
    circuit.award()
    circuit.decline("Ada")
    circuit.play("Bo Cy")
    assert circuit.empty_seats() == ["lapsed"]


def test_whatever_changes_a_tables_marks_raises_its_revision(circuit, office):
    south = circuit.regional("South")
    own, other = circuit.pub("Ada Bo Cy Di"), circuit.pub("Ed Flo Gus Di", south)
    apart = circuit.pub("Ivy Jo Kit", south)
    circuit.award(south)

    def shown():
        lines = {each: qualifying_line(each) for each in Season.objects.all()}
        return {
            season: (season.revision, line.marks, line.regional.held_on)
            for season, line in lines.items()
        }

    def changed_by(write):
        before = shown()
        write()
        after = shown()
        changed = {each for each in after if after[each][1:] != before[each][1:]}
        assert all(after[each][0] > before[each][0] for each in changed)
        return changed

    untouched = fresh(apart).revision
    assert changed_by(circuit.award) == {own}
    assert changed_by(lambda: circuit.decline("Ada")) == {own, other}
    circuit.set_table(own, "Ada Bo Cy Di Lee")
    assert changed_by(lambda: circuit.review(own, move=False)) == {own}
    assert changed_by(lambda: circuit.change(circuit.north, held_on=south.held_on.replace(day=9)))
    assert changed_by(lambda: circuit.play("Bo")) == {own}
    assert fresh(apart).revision == untouched


def test_planning_or_deleting_a_regional_raises_its_seasons_revisions(circuit, office):
    season = circuit.pub("Ada Bo")
    revision = fresh(season).revision
    planning.delete_unused(circuit.north, actor=office)
    circuit.regional()
    assert fresh(season).revision == revision + 2


def test_awarding_200_pubs_takes_no_more_queries_than_two(circuit, office):
    def queries_for(pubs, regional):
        seasons = [
            circuit.pub(" ".join(f"{pubs}-{pub + rank * 200}" for rank in range(4)), regional)
            for pub in range(pubs)
        ]
        for season in seasons[:2]:
            season.league.memberships.create(user=office)
        with CaptureQueriesContext(connection) as awarding:
            circuit.award(regional)
        assert regional.qualifiers == 3 * pubs
        for season in seasons[: 1 + pubs // 50]:
            circuit.set_table(season, f"New{season.pk}")
        with CaptureQueriesContext(connection) as listing:
            changed = changed_tables(Final.objects.filter(pk=regional.pk))
        assert len(changed) == 1 + pubs // 50
        return statements(awarding), len(listing)

    assert queries_for(200, circuit.north) == queries_for(2, circuit.regional("South"))
