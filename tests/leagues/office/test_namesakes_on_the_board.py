"""Head office can tell two pubs, or two players, of one name apart."""

import pytest
from django.urls import reverse

from leagues.conduct import services as conduct
from leagues.identity.services.merges import merge_players
from leagues.office.services.places import add_venue
from leagues.queries.names import labels_across
from leagues.rules.weeks import DAY
from leagues.services import calendar, corrections, league_admin, weeks
from leagues.services.reports import report_mistake
from pubpoker.outbox.models import Mail
from tests.build import MONDAY, add_players, entry
from tests.finals.stages import queries_of
from tests.leagues.steps import draft_of, send, tuesday, typed, week
from tests.pages import text_of

LEEDS, YORK = "The King's Head (12 Mill Road, Leeds)", "The King's Head (York)"


@pytest.fixture
def kings_head(region, office, owner):
    """A season, and its Sam Roy."""

    def make(town, address=""):
        name = "The King's Head"
        venue = add_venue(actor=office, name=name, town=town, address=address, region=region)
        league = league_admin.add_league(actor=office, name=name, rules="pub", venue=venue)
        league.memberships.create(user=owner)
        [sam] = add_players(league, office, ["Sam Roy"])
        return calendar.start_season(league, actor=office, starts_on=MONDAY), sam

    return make


@pytest.fixture
def troubled(kings_head, owner, office, clock):
    """A pub with a row in each of the board's lists. Returns what can be ticked."""

    def make(*where):
        clock("2027-01-06")
        season, sam = kings_head(*where)
        game = send(season, [sam, None], owner)
        weeks.ask_for_extension(week(season, 6), actor=owner, reason="Flood")
        clock("2027-03-02")
        return {
            "season": season,
            "request": corrections.correct_game(
                game, entry([None, sam]), actor=owner, version=1, reason="Second"
            ),
            "game": send(season, [sam, None], owner, tuesday(2)),
            "week": week(season, 3),
            "report": report_mistake(season, address=where[0], message="Wrong"),
        }

    return make


def test_every_row_and_confirmation_says_which_pub(troubled, office, browse):
    client, leeds = browse(office), troubled("Leeds", "12 Mill Road")
    pages = {
        "board": None,
        "extend": "week",
        "rest": "week",
        "leave-void": "game",
        "reinstate": "game",
        "approve-corrections": "request",
        "resolve-reports": "report",
        "note-shortfall": "season",
    }

    def counts(*pubs):
        found = {}
        for name, kind in pages.items():
            address = reverse(name, query={kind: [pub[kind].pk for pub in pubs]} if kind else None)
            text = text_of(client.get(address))
            assert [label in text for label in (LEEDS, YORK)] == [True, len(pubs) > 1], name
            assert text.count("King's Head") == text.count(LEEDS) + text.count(YORK), name
            found[name] = queries_of(lambda address=address: client.get(address))
        return found

    assert counts(leeds) == counts(leeds, troubled("York"))


def test_mail_about_a_week_says_which_pub(kings_head, office):
    season, _ = kings_head("York")
    due_on = week(season).due_on + 7 * DAY
    weeks.extend_deadline([week(season)], actor=office, due_on=due_on, answer="")
    assert Mail.objects.get(template="extension_granted").context["league"] == YORK


def test_a_correction_and_a_conduct_record_say_which_sam_roy(
    kings_head, owner, office, browse, clock
):
    season, sam = kings_head("York")
    [other] = add_players(season.league, office, ["Sam Roy"])
    game = send(season, [sam, other], owner)
    clock("2027-03-02")
    corrections.correct_game(game, entry([other, sam]), actor=owner, version=1, reason="Swapped")
    bar, _ = conduct.record_sanction(season.league, other, actor=owner, kind="bar", grounds="Rude")
    client = browse(office)
    assert "Sam Roy (2): 2nd to 1st" in text_of(client.get(reverse("board")))
    for address in (
        reverse("office-conduct"),
        reverse("extend-sanction", args=[bar.pk]),
        reverse("lift-sanction", args=[bar.pk]),
        reverse("record-sanction", args=[season.league_id, other.pk]),
    ):
        text = text_of(client.get(address))
        assert "Sam Roy (2)" in text, address
        assert YORK in text, address


def test_a_merge_says_where_each_sam_roy_is_from(kings_head, office, browse):
    (_, one), (_, other) = kings_head("Leeds", "12 Mill Road"), kings_head("York")
    client = browse(office)

    def names_both(name, *args):
        text = text_of(client.get(reverse(name, args=args)))
        return LEEDS in text and YORK in text

    assert names_both("merge-players", one.pk, other.pk)
    merge = merge_players(one, other, actor=office).merge
    assert names_both("merge", merge.pk)
    assert names_both("undo-merge", merge.pk)
    assert names_both("duplicates")


def test_a_list_across_leagues_gives_each_sam_roy_his_own_pub(kings_head, office):
    (_, one), (_, other) = kings_head("Leeds"), kings_head("York")
    assert labels_across([one.pk, other.pk], office) == {
        one.pk: "Sam Roy (The King's Head, Leeds)",
        other.pk: "Sam Roy (The King's Head, York)",
    }


def test_the_audit_trail_says_which_pub(kings_head, office, browse):
    kings_head("Leeds", "12 Mill Road")
    kings_head("York")
    text = text_of(browse(office).get(reverse("audit")))
    assert f"added the league {LEEDS}" in text
    assert f"added the league {YORK}" in text


def test_an_organiser_of_both_is_told_which_pub(troubled, owner, browse):
    season = troubled("Leeds", "12 Mill Road")["season"]
    client = browse(owner)
    assert LEEDS not in text_of(client.get(reverse("due")))
    troubled("York")
    draft = draft_of(season, owner, typed("Sam Roy", "Ann Lee", played_on=tuesday(8)))
    for address in (reverse("due"), reverse("enter", args=[season.pk]), draft.get_absolute_url()):
        text = text_of(client.get(address))
        assert LEEDS in text, address
        assert text.count("King's Head") == text.count(LEEDS) + text.count(YORK), address
