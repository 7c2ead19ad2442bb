from dataclasses import replace
from datetime import date

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied

from leagues.conduct.services import extend_sanction, lift_sanction, record_sanction
from leagues.entry.services import drafts
from leagues.identity.services.aliases import add_alias
from leagues.identity.services.merges import merge_players, preview_merge, preview_undo, undo_merge
from leagues.models import Draft, Player, RoundTotal, Standing
from leagues.queries.games import history
from leagues.queries.seasons import bounty_board
from leagues.references import PLAYER_REFERENCES
from leagues.services import games, roster
from leagues.services.corrections import correct_game, withdraw_game
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from tests.build import add_players, entry, roster_of, table
from tests.leagues.nights.build import play
from tests.leagues.steps import fresh, publish, refused
from tests.scoring.games import friday, match, scored
from tests.snapshots import built_once

WEEK_2, WEEK_3 = date(2027, 1, 12), date(2027, 1, 19)


def everything():
    """Every row that a merge could touch, without what counts changes or is numbered afresh."""
    rows = {}
    for model in apps.get_app_config("leagues").get_models():
        skipped = {"revision"} | ({"id"} if model in (Standing, RoundTotal) else set())
        columns = [each.attname for each in model._meta.fields if each.name not in skipped]
        rows[model.__name__] = sorted(model.objects.values_list(*columns), key=repr)
    del rows["Merge"]
    return rows


@pytest.fixture
def ada(players):
    return players[0]


@pytest.fixture
@built_once
def addy(season, players, owner, clock):
    """Ada was last of three in week 1, and won week 2 under this name."""
    clock("2027-01-20 12:00")
    addy, _ = roster.add_player(
        season.league, actor=owner, name="Addy", adult=True, email="addy@example.com"
    )
    games.publish_game(season, entry(players[2::-1]), actor=owner)
    games.publish_game(season, entry([addy, players[1], players[2]], WEEK_2), actor=owner)
    return addy


def test_a_merge_adds_up_the_games_and_keeps_the_old_name_as_an_alias(season, ada, addy, owner):
    merge_players(ada, addy, actor=owner)
    assert table(season) == [
        (1, "Ada Quill", 2410),
        (1, "Cleo Marsh", 2410),
        (3, "Bram Oakes", 2160),
    ]
    assert (fresh(addy).merged_into, addy.roster_entries.count()) == (ada, 0)
    assert fresh(ada).email == "addy@example.com"
    assert list(season.league.aliases.values_list("name", "entry__player")) == [("Addy", ada.pk)]
    assert addy.pk not in str([each.content for each in season.games.last().versions.all()])


def test_a_preview_shows_each_row_that_moves_and_changes_nothing(season, ada, addy, owner):
    before = everything()
    [effect] = preview_merge(ada, addy, actor=owner).seasons
    ranks = {
        each.name: (each.before.rank, each.after and each.after.rank) for each in effect.shifts
    }
    assert ranks == {"Ada Quill": (4, 1), "Bram Oakes": (2, 3), "Addy": (3, None)}
    assert everything() == before


def test_an_undo_puts_back_every_row(season, ada, addy, players, owner):
    add_alias(addy.roster_entries.get(), "The Quill", actor=owner)
    roster.take_off_roster(season.league, ada, actor=owner)
    lines = (Line("Addy", 1, player=addy.pk), Line("Bram Oakes", 2))
    proposal = Proposal((ProposedGame(WEEK_3, lines),))
    draft = drafts.save_draft(season, proposal, actor=owner, way=Draft.Way.TAP, played_on=None)
    before = everything()
    merge = merge_players(ada, addy, actor=owner).merge
    assert fresh(draft).proposal.games[0].lines[0].player == ada.pk
    assert ada.roster_entries.get().active
    undo_merge(merge, actor=owner)
    assert everything() == before


def test_repeating_either_changes_nothing(ada, addy, owner):
    merge = merge_players(ada, addy, actor=owner).merge
    again = merge_players(ada, addy, actor=owner)
    assert (again.merge, again.is_news) == (merge, False)
    assert [undo_merge(merge, actor=owner).is_news for _ in range(2)] == [True, False]


def test_two_who_were_in_one_game_are_never_merged(season, ada, addy, players, office):
    withdraw_game(season.games.first(), actor=office, version=1, reason="Wrong week")
    with refused("played_together"):
        merge_players(ada, players[1], actor=office)
    with refused("same_player"):
        merge_players(ada, ada, actor=office)


def test_a_game_corrected_to_list_only_one_of_them_lets_them_merge(season, players, owner):
    game = games.publish_game(season, entry(players[:3]), actor=owner).game
    correct_game(game, entry(players[:2]), actor=owner, version=1, reason="Listed twice")
    merge_players(players[0], players[2], actor=owner)
    assert len(history(fresh(game))) == 2


def test_a_birth_date_that_makes_a_game_under_age_stops_it(ada, addy, owner):
    Player.objects.filter(pk=addy.pk).update(born_on=date(2009, 1, 10))
    with refused("under_age"):
        merge_players(ada, addy, actor=owner)


def test_only_head_office_merges_someone_who_plays_elsewhere(
    ada, addy, other_league, owner, outsider, office
):
    with pytest.raises(PermissionDenied):
        merge_players(ada, addy, actor=outsider)
    roster.put_on_roster(other_league, addy, actor=outsider)
    before = everything()
    for pair in ((ada, addy), (addy, ada)):
        with pytest.raises(PermissionDenied):
            merge_players(*pair, actor=owner)
    merge = merge_players(ada, addy, actor=office).merge
    assert (merge.league, other_league.roster.get().player) == (None, ada)
    with pytest.raises(PermissionDenied):
        undo_merge(merge, actor=owner)
    undo_merge(merge, actor=office)
    assert everything() == before


def test_only_head_office_changes_a_table_that_gave_seats(season, ada, addy, owner, office):
    season.league.seasons.update(seats_awarded=True)
    with refused("seats_awarded"):
        merge_players(ada, addy, actor=owner)
    merge = merge_players(ada, addy, actor=office).merge
    with refused("seats_awarded"):
        undo_merge(merge, actor=owner)


@pytest.mark.parametrize("edit", ["correct", "withdraw"])
def test_an_edit_of_a_moved_game_ends_the_undo(season, ada, addy, players, owner, edit):
    merge = merge_players(ada, addy, actor=owner).merge
    game = season.games.last()
    if edit == "correct":
        correct_game(game, entry(players[:4], WEEK_2), actor=owner, version=1, reason="One more")
    else:
        withdraw_game(game, actor=owner, version=1, reason="Not played")
    with refused("edited_since"):
        undo_merge(merge, actor=owner)


def test_a_later_game_stays_with_the_kept_player(season, ada, addy, players, owner, clock):
    merge = merge_players(ada, addy, actor=owner).merge
    clock("2027-01-21 12:00")
    games.publish_game(season, entry(players[:2], WEEK_3), actor=owner)
    [note] = preview_undo(merge, actor=owner).notes
    assert note.startswith("Ada Quill keeps the 1 game entered since")
    undo_merge(merge, actor=owner)
    played = dict(season.standings.values_list("player", "played"))
    assert (played[ada.pk], played[addy.pk]) == (2, 1)


def test_merges_of_one_player_are_undone_last_first(season, ada, addy, owner):
    [quill] = add_players(season.league, owner, ["A Quill"])
    before = everything()
    first = merge_players(ada, addy, actor=owner).merge
    second = merge_players(quill, ada, actor=owner).merge
    assert fresh(addy).merged_into == quill
    with refused("merged_since"):
        undo_merge(first, actor=owner)
    with refused("already_merged", "already_merged"):
        merge_players(addy, ada, actor=owner)
    undo_merge(second, actor=owner)
    undo_merge(first, actor=owner)
    assert everything() == before


def test_merges_that_share_a_game_are_undone_in_any_order(season, ada, addy, players, owner):
    before = everything()
    first = merge_players(ada, addy, actor=owner).merge
    second = merge_players(players[5], players[1], actor=owner).merge
    undo_merge(first, actor=owner)
    undo_merge(second, actor=owner)
    assert everything() == before


def test_bounties_are_replayed_as_if_they_had_always_been_one(casa, owner):
    people = roster_of(casa)
    ids = [player.pk for player in people]
    first = match(ids[:5], {ids[4]: ids[0]}, friday(0))
    second = match([*ids[1:5], ids[9]], {ids[9]: ids[2]}, friday(1))
    for result in (first, second):
        publish(casa, result, owner)
    before = everything()
    outcome = merge_players(people[0], people[9], actor=owner)

    as_one = replace(second.finishes[-1], player=ids[0])
    second = replace(second, finishes=(*second.finishes[:-1], as_one))
    expected = {row.player: row.points for row in scored(casa.book, first, second).standings}
    assert dict(casa.standings.values_list("player", "points")) == expected
    collector = next(each for each in outcome.seasons[0].shifts if each.player == ids[2])
    bounties = {each.player.pk: each.bounty for each in bounty_board(casa)}
    assert collector.before.bounty < collector.after.bounty == bounties[ids[2]]
    undo_merge(outcome.merge, actor=owner)
    assert everything() == before


def test_the_preview_says_when_a_nights_pot_shrinks(house, owner):
    people = roster_of(house)
    play(house, owner, people[:6], [9000, 4000, 2000])
    play(house, owner, people[1:7], [9000, 4000, 2000])
    [effect] = preview_merge(people[0], people[6], actor=owner).seasons
    assert effect.notes == ["The pot of Fri 27 Nov 2026 goes from £70 to £60."]


def test_erasure_leaves_the_points_and_takes_the_aliases_and_the_way_back(season, ada, addy, owner):
    merge = merge_players(ada, addy, actor=owner).merge
    before = table(season)
    for reference in PLAYER_REFERENCES:
        reference.erase(reference.rows_of(ada))
    assert (table(season), season.league.aliases.count()) == (before, 0)
    with refused("merge_permanent"):
        undo_merge(merge, actor=owner)


@pytest.mark.parametrize("barred_is_kept", [True, False])
def test_a_preview_names_each_bar_and_suspension_that_would_cover_both(
    barred_is_kept, league, ada, addy, owner
):
    def record(kind, **terms):
        return record_sanction(league, addy, actor=owner, kind=kind, grounds="Cheating", **terms)[0]

    record("warning")
    lift_sanction(record("bar", starts_on=WEEK_2), actor=owner, reason="A mistake")
    record("suspension", starts_on=WEEK_2, ends_on=WEEK_2)
    record("suspension", starts_on=WEEK_3, ends_on=date(2027, 2, 28))
    record("bar", starts_on=WEEK_3)
    pair = (addy, ada) if barred_is_kept else (ada, addy)
    assert sorted(preview_merge(*pair, actor=owner).notes) == [
        f"{addy} is barred at The Crown (North) from Tue 19 Jan 2027. That will apply to both.",
        f"{addy} is suspended at The Crown (North) from Tue 19 Jan 2027 to Sun 28 Feb 2027. "
        f"That will apply to both.",
    ]


def test_a_preview_tells_of_another_pubs_bar_only_that_it_binds_every_pub(
    other_league, ada, addy, owner, office
):
    roster.put_on_roster(other_league, addy, actor=office)
    bar, _ = record_sanction(other_league, addy, actor=office, kind="bar", grounds="Cheating")
    other_league.roster.filter(player=addy).delete()
    assert not preview_merge(ada, addy, actor=owner).notes
    extend_sanction(bar, actor=office)
    assert preview_merge(ada, addy, actor=owner).notes == [
        f"{addy} cannot be entered at any pub. That will apply to both."
    ]
