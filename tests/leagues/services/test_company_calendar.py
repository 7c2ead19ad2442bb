"""Rounds of any dates, and weeks that owe two games."""

from datetime import date

import pytest
from django.urls import reverse

from finals.queries.league_seats import qualifying_line
from finals.queries.prospects import prospects_of
from leagues.company.services import change_company
from leagues.entry import queries as entry_queries
from leagues.entry.services import drafts
from leagues.models import League, Round, Week
from leagues.office.queries.rounds import describe_round
from leagues.office.services.rounds import change_round, open_round
from leagues.queries.due import due_from, unsettled_weeks
from leagues.queries.seasons import next_start
from leagues.queries.tables import SeasonPage
from leagues.services import calendar, corrections, games, league_admin, weeks
from leagues.services.standings import inconsistent_weeks
from leagues.services.sweep import SweepCounts, sweep_weeks
from leagues.stats.queries.events import events_of
from leagues.stats.queries.schedule import next_games
from leagues.transfer.queries.files import standings_table
from leagues.transfer.queries.workbook import league_workbook
from leagues.transfer.services.preparing import start_import
from pubpoker.shared.exports import as_xlsx
from tests.build import MONDAY, TUESDAY, entry, pub_league, table
from tests.leagues.live.tables import draw
from tests.leagues.steps import SET_ASIDE, draft_of, fresh, mail, refused, send, tuesday, typed
from tests.leagues.transfer import files

on = date.fromisoformat
THURSDAY = on("2027-01-07")
THIRDS = [("2027-01-01", "2027-04-30"), ("2027-05-01", "2027-08-31"), ("2027-09-01", "2027-12-31")]


def opened(office, first, last):
    return open_round(actor=office, name=first, starts_on=on(first), ends_on=on(last))[0]


def states(season, number=1):
    return [week.state for week in season.weeks.filter(number=number)]


def night(league, office, weekday):
    return league_admin.change_league(league, actor=office, plays_on=weekday)


class TestRoundsOfAnyDates:
    def test_three_follow_one_another_and_share_their_split_weeks(self, league, office, clock):
        night(league, office, 1)
        spring, summer, autumn = (opened(office, *each).seasons.get() for each in THIRDS)
        assert [each.weeks.count() for each in (spring, summer, autumn)] == [18, 19, 18]
        last, first = spring.weeks.last(), summer.weeks.first()
        assert (last.starts_on, last.ends_on) == (on("2027-04-26"), on("2027-04-30"))
        assert (first.starts_on, first.ends_on) == (on("2027-05-01"), on("2027-05-02"))
        assert (last.state, first.state, last.due_on) == ("upcoming", "rest", first.due_on)
        assert list(unsettled_weeks(on("2027-05-02"), None)) == [last]
        owed = Week.objects.unsettled()
        assert len({week.night(1) for week in owed}) == len(owed) == 52

    def test_a_new_last_day_keeps_the_rests_and_follows_the_usual_night(self, league, office):
        night(league, office, 1)
        round_ = opened(office, "2027-05-01", "2027-08-30")
        weeks.mark_rest(Week.objects.filter(number=3), actor=office)
        for last, rests in [("08-31", [1, 3]), ("09-06", [1, 3, 20]), ("08-23", [1, 3, 18])]:
            change_round(round_, actor=office, ends_on=on(f"2027-{last}"))
            assert [each.number for each in Week.objects.filter(outcome="rest")] == rests
        assert Week.objects.count() == 18

    def test_a_new_first_day_alone_keeps_a_chosen_last_day(self, office, as_office):
        path = f"rounds/{opened(office, *THIRDS[1]).pk}/"
        assert as_office.patch(path, starts_on="2027-05-03")["ends_on"] == "2027-08-31"

    def test_a_short_week_without_the_usual_night_is_not_chased(self, league, office, clock):
        night(league, office, 1)
        season = opened(office, *THIRDS[0]).seasons.get()
        clock("2027-01-31 12:00")
        assert sweep_weeks() == SweepCounts(voided=0, reminded=0)
        clock("2027-02-01")
        assert sweep_weeks().voided == 0
        assert states(season) == ["rest"]

    def test_it_takes_a_game_all_the_same_and_is_a_rest_again_without_it(
        self, league, office, players
    ):
        night(league, office, 1)
        season = opened(office, *THIRDS[0]).seasons.get()
        with refused("outside_season"):
            send(season, players[:3], office, on("2026-12-31"))
        game = send(season, players[:3], office, on("2027-01-02"))
        assert (game.week.number, states(season)) == (1, ["published"])
        corrections.withdraw_game(game, actor=office, version=1, reason="A friendly")
        assert states(season) == ["rest"]

    def test_short_weeks_follow_a_change_of_night(self, league, office):
        season = opened(office, *THIRDS[0]).seasons.get()
        assert states(season, 1) + states(season, 18) == ["open", "upcoming"]
        night(league, office, 1)
        assert states(season, 1) + states(season, 18) == ["rest", "upcoming"]
        night(league, office, 5)
        assert states(season, 1) + states(season, 18) == ["rest", "rest"]
        night(league, office, 2)
        assert states(season, 18) == ["upcoming"]

    def test_no_game_is_announced_for_a_night_outside_the_round(self, league, office, clock):
        season = opened(office, *THIRDS[1]).seasons.get()
        League.objects.update(plays_on=1)
        assert next_games(League.objects.values_list("pk", flat=True)) == {
            league.pk: on("2027-05-04")
        }
        assert min(each.on for each in events_of(fresh(season))) == on("2027-05-01")

    @pytest.mark.parametrize(
        ("first", "last", "code"),
        [
            ("2027-04-30", "2027-08-31", "rounds_overlap"),
            ("2027-01-01", "2027-05-31", "rounds_overlap"),
            ("2027-05-01", "2027-05-01", "invalid"),
            ("2027-05-01", "2027-04-01", "invalid"),
            ("2027-05-01", "2028-05-06", "invalid"),
            ("9999-12-01", "9999-12-31", "invalid"),
        ],
    )
    def test_bad_dates_are_refused(self, office, first, last, code):
        opened(office, *THIRDS[0])
        with refused(code):
            opened(office, first, last)

    def test_a_short_round_is_explained_unless_no_player_could_qualify(self, office):
        round_ = opened(office, "2027-05-03", "2027-07-04")
        assert any("9 games of the 10" in each for each in describe_round(round_))
        change_company(actor=office, qualifying={"min_games": 10})
        with refused("round_too_short"):
            opened(office, "2027-07-05", "2027-09-05")

    def test_with_no_end_it_has_the_companys_weeks_from_a_monday(self, office):
        change_company(actor=office, calendar={"weeks": 17})
        with refused("not_monday"):
            open_round(actor=office, name="Spring", starts_on=TUESDAY)
        round_, _ = open_round(actor=office, name="Spring", starts_on=MONDAY)
        assert round_.ends_on == on("2027-05-02")

    def test_its_end_moves_only_until_it_has_a_game(self, league, office, players):
        round_ = change_round(opened(office, *THIRDS[0]), actor=office, ends_on=on("2027-03-31"))
        season = round_.seasons.get()
        assert (season.ends_on, season.weeks.count()) == (on("2027-03-31"), 14)
        send(season, players[:3], office)
        with refused("has_games"):
            change_round(round_, actor=office, ends_on=on("2027-04-30"))
        assert change_round(round_, actor=office, name="Winter").ends_on == on("2027-03-31")

    def test_its_figures_count_each_calendar_week(self, league, office, players, as_office):
        round_ = opened(office, *THIRDS[0])
        for size, played_on in [(3, on("2027-01-03")), (5, MONDAY)]:
            send(round_.seasons.get(), players[:size], office, played_on)
        rows = as_office.rows(f"rounds/{round_.pk}/figures/weeks/")
        figures = [(each["starts_on"], each["attendance"]) for each in rows]
        assert figures == [("2027-01-01", 3), ("2027-01-04", 5)]

    def test_a_new_pub_joins_in_the_short_first_week(self, region, office, clock):
        clock("2027-01-02")
        opened(office, "2026-09-01", "2026-12-31")
        round_ = opened(office, *THIRDS[0])
        league = pub_league("The Latecomer", region, office)
        season = calendar.start_season(league, actor=office, starts_on=next_start(league))
        assert (season.round, season.first_week) == (round_, 1)

    def test_the_api_takes_an_end_and_knows_a_repeat(self, as_office):
        body = {"name": "Spring", "starts_on": "2027-01-01", "ends_on": "2027-04-30"}
        for status in (201, 200):
            as_office.post("rounds/", status, **body)
        assert Round.objects.get().ends_on == on("2027-04-30")

    def test_the_form_suggests_the_next_round(self, client, office):
        client.force_login(office)
        opened(office, *THIRDS[0])
        initial = client.get(reverse("rounds")).context["form"].initial
        assert (str(initial["starts_on"]), str(initial["ends_on"])) == THIRDS[1]
        seen = client.post(reverse("rounds"), initial).context["seen"]
        client.post(reverse("rounds"), initial | {"seen": seen})
        assert Round.objects.first().name == "May to Aug 2027"

    @pytest.mark.parametrize("headings", ["Week 1,Week 2", "Week 2,Week 3"])
    def test_a_sheets_weeks_start_with_the_first_that_was_played(
        self, league, office, clock, headings
    ):
        night(league, office, 1)
        season = opened(office, *THIRDS[0]).seasons.get()
        clock("2027-01-20")
        sheet = f"Player,{headings}\nAda Quill,1st,2nd\nBram Oakes,2nd,3rd\nCleo Marsh,3rd,1st"
        files.move_in(fresh(league), office, sheet)
        assert [game.played_on for game in season.games.all()] == [tuesday(1), tuesday(2)]


class TestTwoGamesAWeek:
    @pytest.fixture
    def season(self, league, office, clock):
        change_company(actor=office, calendar={"games_a_week": 2, "min_games": 20})
        League.objects.update(plays_on=1)
        clock("2027-01-08")
        return open_round(actor=office, name="Spring", starts_on=MONDAY)[0].seasons.get()

    @pytest.mark.parametrize(("second", "number"), [(TUESDAY, 2), (THURSDAY, 1)])
    def test_a_week_takes_two_and_refuses_a_third(self, season, players, owner, second, number):
        send(season, players[:3], owner)
        assert states(season) == ["published", "open"]
        assert [each.week.turn for each in due_from(owner).weeks] == [2]
        game = send(season, players[1:4], owner, second)
        assert (game.number, states(season)) == (number, ["published"] * 2)
        assert send(season, players[1:4], owner, second) == game
        with refused("week_taken"):
            send(season, players[2:5], owner, second)
        progress = SeasonPage(season).progress
        assert (progress.games, progress.unsettled, progress.short) == (2, 22, False)
        assert not due_from(owner).weeks
        assert not list(inconsistent_weeks())

    def test_a_players_chances_count_every_game_to_come(self, season, players, owner):
        send(season, players[:3], owner, THURSDAY)
        prospects = prospects_of(SeasonPage(fresh(season)), qualifying_line(season))
        assert (prospects.remaining.games, prospects.remaining.games_short) == (23, 19)
        assert prospects.next_game.results_by_then == 1

    def test_games_sent_together_are_counted_together(self, season, players, owner):
        entries = [entry(players[n : n + 3]) for n in range(3)]
        with refused("week_taken"):
            games.publish_games(season, entries, actor=owner)
        receipts = games.publish_games(season, entries[:2], actor=owner)
        assert [(each.game.week.turn, each.game.number) for each in receipts] == [(1, 1), (2, 2)]

    def test_only_the_missing_game_is_voided_and_a_week_sends_one_mail(
        self, season, players, owner, clock
    ):
        send(season, players[:3], owner)
        clock("2027-02-08")
        assert sweep_weeks() == SweepCounts(voided=1, reminded=2)
        assert states(season) == ["published", "void"]
        assert mail() == ["week_voided", "week_reminder"]
        late = send(season, players[1:4], owner)
        assert (late.status, late.number, late.week.turn) == ("late", 2, 2)

    def test_a_result_fills_the_game_that_was_not_marked_as_no_game(self, season, players, owner):
        weeks.mark_rest([season.weeks.first()], actor=owner)
        send(season, players[:3], owner)
        assert states(season) == ["rest", "published"]

    def test_more_time_is_for_one_game(self, season, players, owner, office, clock):
        second = season.weeks.get(number=1, turn=2)
        weeks.ask_for_extension(second, actor=owner, reason="The sheet is lost")
        clock("2027-02-08")
        held, late = (send(season, players[n : n + 3], owner) for n in range(2))
        assert [(g.status, g.number) for g in (held, late)] == [("held", 1), ("late", 2)]
        assert send(season, players[1:4], owner) == late
        with refused("week_taken"):
            send(season, players[2:5], owner)
        weeks.extend_deadline([second], actor=office, due_on=on("2027-02-10"))
        assert states(season) == ["void", "published"]
        corrections.reinstate_game(late, actor=office, override=SET_ASIDE)
        assert states(season) == ["published"] * 2

    def test_a_correction_moves_a_game_only_to_a_week_with_room(
        self, season, players, owner, clock
    ):
        clock("2027-01-20")
        moving = send(season, players[:3], owner)
        for n, week in [(1, 2), (2, 3), (3, 3)]:
            send(season, players[n : n + 3], owner, tuesday(week))

        def move(to):
            game, result = fresh(moving), entry(players[:3], to)
            corrections.correct_game(game, result, actor=owner, version=game.version, reason="Date")

        move(THURSDAY)
        assert states(season) == ["published", "open"]
        with refused("week_taken"):
            move(tuesday(3))
        move(tuesday(2))
        assert states(season) + states(season, 2) == ["open"] * 2 + ["published"] * 2
        assert fresh(moving).number == 2

    def test_a_withdrawn_game_comes_back_as_whichever_is_free(self, season, players, owner):
        game = send(season, players[:3], owner)
        corrections.withdraw_game(game, actor=owner, version=1, reason="Wrong pub")
        send(season, players[1:4], owner, THURSDAY)
        assert corrections.reinstate_game(game, actor=owner).week.turn == 2
        assert [row.filled_by.game.played_on for row in SeasonPage(season).weeks[:2]] == [
            TUESDAY,
            THURSDAY,
        ]

    def test_publishing_one_draft_keeps_the_other_games(self, season, players, owner):
        first = draft_of(season, owner, typed("Ada Quill", "Bram Oakes"))
        second = draft_of(season, owner, typed("Bram Oakes", "Ada Quill"))
        assert {each.draft for each in due_from(owner).weeks} == {first, second}
        for each in (first, second):
            assert drafts.publish_draft(each, actor=owner, adult=True).receipts

    def test_entry_expects_the_second_game_on_its_own_night(self, season, players, owner, clock):
        clock("2027-01-15")
        for n, played_on in enumerate([TUESDAY, THURSDAY, tuesday(2)]):
            send(season, players[n : n + 3], owner, played_on)
        week = entry_queries.week_to_enter(season, "")
        assert (week.number, week.turn) == (2, 2)
        assert entry_queries.likely_date(season, week) == on("2027-01-14")

    def test_a_calendar_has_one_event_for_a_night(self, season, players, owner):
        before = [(each.key, each.on) for each in events_of(season)]
        assert [each for _, each in before] == [tuesday(n) for n in range(1, 13)]
        for n in range(2):
            send(season, players[n : n + 3], owner)
        assert [(each.key, each.on) for each in events_of(season)] == before

    @pytest.mark.parametrize(
        "headings",
        [
            "Week 1 game 1,Week 1 game 2,Week 2 game 1",
            "Week 1,Week 1,Week 2",
            "W1 G1,W1 G2,W2 G1",
            "05/01/2027,05/01/2027,12/01/2027",
        ],
    )
    def test_a_sheet_adds_the_games_that_are_missing(
        self, season, players, owner, office, clock, headings
    ):
        clock("2027-01-20")
        send(season, players[:3], owner)
        sheet = f"Player,{headings}\nAda Quill,1st,2nd,3rd\nBram Oakes,2nd,3rd,1st\n"
        sheet += "Cleo Marsh,3rd,1st,2nd"
        files.move_in(season.league, office, sheet)
        stored = [(game.played_on, game.number) for game in season.games.all()]
        assert stored == [(tuesday(1), 1), (tuesday(1), 2), (tuesday(2), 1)]
        again = files.review(files.upload(season.league, office, sheet))
        assert (again.to_add, again.clashes, again.faults) == ([], [], [])
        columns = standings_table(season, with_money=False).headings[2:5]
        assert list(columns) == ["Week 1 game 1", "Week 1 game 2", "Week 2 game 1"]

    def test_a_sheet_that_only_counts_its_games_is_refused(self, season, office, clock):
        clock("2027-01-20")
        sheet = "Player,Game 1,Game 2\nAda Quill,1st,2nd\nBram Oakes,2nd,3rd\nCleo Marsh,3rd,1st"
        review = files.review(files.upload(season.league, office, sheet))
        assert [each.code for each in review.errors] == ["weeks_or_games"]

    def test_a_result_ends_only_its_own_nights_live_game(self, season, players, owner, clock):
        tournament = draw(season, owner, 3)
        field = [each for each in players if each.pk in tournament.play.entrants]
        send(season, field, owner)
        assert fresh(tournament).published_at is None
        game = send(season, field, owner, season.today)
        assert fresh(tournament).game == game

    def test_a_workbook_brings_back_a_round_of_any_dates(self, league, players, owner, office):
        change_company(actor=office, calendar={"games_a_week": 2})
        season = opened(office, *THIRDS[0]).seasons.get()
        for n, played_on in enumerate([on("2027-01-02"), TUESDAY, TUESDAY]):
            send(season, players[n : n + 3], owner, played_on)
        workbook = as_xlsx(*league_workbook(fresh(league), office))
        copy = files.own_league(owner)
        files.publish(start_import(copy, [("league.xlsx", workbook)], actor=owner), owner)
        assert files.spans(copy) == [(*THIRDS[0], 3)]
        assert table(copy.seasons.get()) == table(season)


@pytest.mark.parametrize("granted", [False, True])
def test_extra_time_is_kept_for_the_game_that_needs_it(league, office, players, clock, granted):
    change_company(actor=office, calendar={"games_a_week": 2})
    season = open_round(actor=office, name="Winter", starts_on=MONDAY)[0].seasons.get()
    first = season.weeks.first()
    weeks.ask_for_extension(first, actor=office, reason="Tuesday's sheet is mislaid")
    if granted:
        weeks.extend_deadline([first], actor=office, due_on=on("2027-02-14"))
    clock("2027-01-08 12:00")
    send(season, players[:4], office, THURSDAY)
    clock("2027-02-10 12:00")
    assert send(season, players, office).status == ("published" if granted else "held")
