from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.entry.services import uploads
from leagues.models import Game, League, Player
from leagues.rules.mentions import Mentions
from leagues.services import corrections, roster
from leagues.services.standings import stale_figures
from leagues.transfer.services import publishing, running, undoing
from leagues.transfer.tasks import run_waiting_imports
from pubpoker.audit.models import AuditEntry
from tests.build import entry
from tests.leagues.steps import HISTORY, fresh, refused, send
from tests.leagues.transfer.files import (
    REGULARS,
    everything,
    move_in,
    own_league,
    publish,
    rows,
    spans,
    upload,
    weekly,
)

THREE_SEASONS = {date(2026, month, 6): REGULARS for month in (1, 5, 10)}


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _a_season_a_step(monkeypatch):
    monkeypatch.setattr(running, "STEP", 2)
    monkeypatch.setattr(undoing, "STEP", 2)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_STEPS", 0)


@pytest.fixture
def long(guard, owner):
    return move_in(guard, owner, rows(THREE_SEASONS))


def killed_in_its_second_season(monkeypatch, module=running):
    rescore = module.rescore

    def until_may(season):
        if season.starts_on.month == 5:
            raise Killed
        rescore(season)

    with monkeypatch.context() as patch:
        patch.setattr(module, "rescore", until_may)
        with pytest.raises(Killed):
            run_waiting_imports()


def test_a_job_that_is_killed_is_picked_up_where_it_stopped(long, guard, owner, clock, monkeypatch):
    assert (long.state, long.games_added, long.games_to_add) == ("running", 0, 3)
    killed_in_its_second_season(monkeypatch)
    assert [games for *_, games in spans(guard)] == [1, 0, 0]
    assert fresh(long).games_added == 1
    with refused("import_running"):
        move_in(guard, owner, rows(THREE_SEASONS))
    assert run_waiting_imports() == 0  # It may only be slow.
    uploads.forget_unfinished(guard.pk, Mentions(frozenset()))
    clock("2027-01-05 23:01")
    assert run_waiting_imports() == 1
    assert [games for *_, games in spans(guard)] == [1, 1, 1]
    assert (fresh(long).state, fresh(long).games_added) == ("done", 3)


def test_a_job_that_keeps_dying_is_taken_back_and_can_be_tried_again(
    guard, owner, clock, monkeypatch
):
    monkeypatch.setattr(running, "MAX_ATTEMPTS", 1)
    before = everything()
    long = move_in(guard, owner, rows(THREE_SEASONS))
    for minute in (1, 2):
        killed_in_its_second_season(monkeypatch)
        clock(f"2027-01-05 23:0{minute}")
    run_waiting_imports()
    assert everything() == before
    assert fresh(long).failure.startswith("Nothing was imported. Its job kept being cut off.")
    running.run_import(publish(long, owner).pk)
    assert Game.objects.count() == 3


def test_a_result_that_gets_in_its_way_stops_it_with_nothing_doubled(long, guard, owner):
    order = list(Player.objects.reverse())
    send(guard.seasons.first(), order, owner, date(2026, 10, 6), HISTORY)
    running.run_import(long.pk)
    assert (fresh(long).state, fresh(long).games_added, Game.objects.count()) == ("done", 2, 3)
    assert fresh(long).failure.startswith("It stopped part way")


def test_the_same_result_entered_meanwhile_is_not_stored_twice(long, guard, owner):
    send(guard.seasons.first(), list(Player.objects.all()), owner, date(2026, 10, 6), HISTORY)
    running.run_import(long.pk)
    assert (fresh(long).failure, fresh(long).games_added, Game.objects.count()) == ("", 2, 3)


def test_each_further_game_costs_at_most_four_queries_and_no_rescoring(owner, monkeypatch):
    monkeypatch.setattr(running, "STEP", 2000)

    def queries(games):
        import_ = upload(own_league(owner, "custom", f"{games} games"), owner, rows(weekly(games)))
        with CaptureQueriesContext(connection) as captured:
            running.run_import(publish(import_, owner).pk)
        return len(captured)

    # Three inserts, of which SQLite logs two, and a look for a live game that the result ends.
    # More games would take rescoring past the values that SQLite allows in one statement.
    assert queries(12) - queries(2) <= 4 * 10


def test_one_long_season_is_stored_in_steps_with_a_sound_table_after_each(guard, owner):
    import_, stored = move_in(guard, owner, rows(weekly(3))), []
    while import_.state == "running":
        import_ = running.take_step(import_)
        stored.append((import_.games_added, Game.objects.count()))
        assert stale_figures(guard.seasons.get()) == []
    assert (stored, import_.parts.get().games) == ([(1, 1), (2, 2), (3, 3)], 3)


@pytest.mark.usefixtures("page_cache")
def test_the_kept_front_page_follows_each_step(guard, owner, browse, clock):
    League.objects.update(visibility="public")
    import_, wins = move_in(guard, owner, rows(weekly(3))), []
    for second in range(4):
        wins.append(browse().get("/whats-on/").text.count('href="/games/'))
        clock(f"2027-01-05 23:00:0{second}")
        import_ = running.take_step(import_)
    assert wins == [0, 1, 2, 3]


def test_an_import_stopped_within_a_season_counts_what_it_stored(guard, owner, clock):
    import_ = running.take_step(move_in(guard, owner, rows(weekly(3))))
    send(guard.seasons.get(), list(Player.objects.reverse()), owner, date(2026, 1, 13), HISTORY)
    clock("2027-01-05 23:01")
    running.run_import(import_.pk)
    assert fresh(import_).failure.startswith("It stopped part way")
    assert (fresh(import_).games_added, import_.parts.get().games) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_others_can_write_while_an_import_is_reviewed_and_it_sees_what_they_did(
    guard, owner, monkeypatch
):
    review_import, import_ = publishing.review_import, upload(guard, owner, rows(weekly(1)))

    def add_ada():
        try:
            roster.add_player(guard, name=REGULARS[0], actor=owner, adult=True)
        finally:
            connection.close()

    def review_while_ada_is_added(*arguments):
        monkeypatch.setattr(publishing, "review_import", review_import)
        review = review_import(*arguments)
        with ThreadPoolExecutor() as thread:
            thread.submit(add_ada).result()
        return review

    monkeypatch.setattr(publishing, "review_import", review_while_ada_is_added)
    publish(import_, owner)
    assert sorted(Player.objects.values_list("name", flat=True)) == REGULARS


def undoing_of(league, owner, games):
    import_ = move_in(league, owner, rows(games))
    running.run_import(import_.pk)
    return undoing.undo_import(import_, actor=owner)


def undo_entries():
    entries = AuditEntry.objects.filter(action__in=["import.undone", "import.part_undone"])
    return [(each.action, each.actor) for each in entries]


def test_a_long_undo_goes_in_steps_with_a_sound_table_after_each(guard, owner):
    before, left = everything(), []
    import_ = undoing_of(guard, owner, weekly(3))
    while import_.state == "undoing":
        left.append([game.played_on.day for game in Game.objects.order_by("played_on")])
        assert stale_figures(guard.seasons.get()) == []
        import_ = undoing.take_step(import_)
    assert left == [[6, 13, 20], [6, 13], [6]]
    assert undoing.take_step(import_).state == "undone"
    assert (everything(), undo_entries()) == (before, [("import.undone", owner)])


def test_an_undo_that_is_killed_is_picked_up_where_it_stopped(guard, owner, clock, monkeypatch):
    before, import_ = everything(), undoing_of(guard, owner, THREE_SEASONS)
    killed_in_its_second_season(monkeypatch, undoing)
    assert [games for *_, games in spans(guard)] == [1, 1, 0]
    assert not any(map(stale_figures, guard.seasons.all()))
    assert undoing.undo_import(import_, actor=owner).progress == {"done": 1, "total": 3}
    again = upload(guard, owner, rows(THREE_SEASONS))
    with refused("import_running"):
        publish(again, owner)
    clock("2027-01-05 23:01")
    assert run_waiting_imports() == 1
    assert (fresh(import_).state, everything()) == ("undone", before)


def test_an_undo_stops_at_a_game_that_was_corrected_meanwhile(guard, owner):
    import_ = undoing.take_step(undoing_of(guard, owner, weekly(3)))
    game, order = Game.objects.earliest("played_on"), list(Player.objects.reverse())
    corrections.correct_game(
        game, entry(order, game.played_on), actor=owner, version=1, reason="Reversed"
    )
    import_ = undoing.take_step(import_)
    assert (import_.state, import_.games_added, import_.parts.get().games) == ("done", 2, 2)
    assert (Game.objects.count(), stale_figures(guard.seasons.get())) == (2, [])
    assert undo_entries() == [("import.part_undone", owner)]
    with refused("edited_since"):
        undoing.undo_import(import_, actor=owner)


def test_an_undo_that_keeps_dying_can_be_asked_for_again(guard, owner, clock, monkeypatch):
    before, import_ = everything(), undoing_of(guard, owner, THREE_SEASONS)
    monkeypatch.setattr(running, "MAX_ATTEMPTS", 1)
    for minute in (1, 2):
        killed_in_its_second_season(monkeypatch, undoing)
        clock(f"2027-01-05 23:0{minute}")
    run_waiting_imports()
    assert (fresh(import_).state, fresh(import_).games_added) == ("done", 2)
    running.run_import(undoing.undo_import(import_, actor=owner).pk)
    assert everything() == before


def test_the_page_and_the_api_show_an_undo_in_progress(guard, owner, client, as_owner):
    import_ = undoing.take_step(undoing_of(guard, owner, weekly(3)))
    client.force_login(owner)
    assert 'max="3" value="1"' in client.get(import_.get_absolute_url()).text
    assert as_owner.post(f"imports/{import_.pk}/undo/", expect=202)["state"] == "undoing"
