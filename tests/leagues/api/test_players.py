from tests.api import faults

DETAILS = {"born_on": "1990-05-01", "email": "lena@example.com", "phone": "07700 900123"}


def test_a_new_player_must_be_confirmed_as_an_adult(as_owner, league):
    path = f"leagues/{league.pk}/players/"
    assert faults(as_owner.post(path, 400, name="Lena")) == [("adult_unconfirmed", "adult")]
    young = as_owner.post(path, 400, name="Lena", adult=True, born_on="2009-01-06")
    assert faults(young) == [("under_age", "born_on")]
    assert faults(as_owner.post(path, 400, adult=True)) == [("required", "name")]
    assert as_owner.rows(path) == []


def test_a_similar_name_is_a_warning_and_stops_nothing(as_owner, league, players):
    added = as_owner.post(f"leagues/{league.pk}/players/", name="Dave Smtih", adult=True)
    detail = "There is already a player called Dave Smith."
    assert added["warnings"] == [{"code": "similar_name", "detail": detail, "attr": "name"}]
    assert as_owner.column("players/?search=dave", "name") == ["Dave Smith", "Dave Smtih"]


def test_private_details_stay_with_the_home_league_and_head_office(
    as_office, as_owner, as_outsider, as_visitor, league, other_league
):
    lena = as_owner.post(f"leagues/{league.pk}/players/", name="Lena", adult=True, **DETAILS)["id"]
    public = {"id": lena, "name": "Lena", "url": f"http://testserver/players/{lena}/"}
    roster = f"leagues/{other_league.pk}/players/"
    assert as_outsider.post(roster, player=lena) == {**public, "guest": False, "warnings": []}
    assert as_outsider.post(roster, 200, player=lena) == {**public, "guest": False, "warnings": []}
    assert faults(as_outsider.post(roster, 400, player=lena, phone="1")) == [("invalid", "player")]
    as_outsider.patch(f"players/{lena}/", 403, name="Elena")

    for caller in (as_outsider, as_visitor):
        assert caller.rows("players/") == [caller.get(f"players/{lena}/")] == [public]
    for caller in (as_owner, as_office):
        assert caller.rows("players/") == [caller.get(f"players/{lena}/")] == [public | DETAILS]


def test_changing_one_detail_leaves_the_others(as_owner, league):
    lena = as_owner.post(f"leagues/{league.pk}/players/", name="Lena", adult=True, **DETAILS)["id"]
    changed = as_owner.patch(f"players/{lena}/", born_on=None)
    assert (changed["name"], changed["born_on"], changed["phone"]) == ("Lena", None, "07700 900123")


def test_someone_taken_off_the_roster_keeps_their_games_and_can_return(
    as_owner, league, players, game
):
    roster = f"leagues/{league.pk}/players/"
    as_owner.delete(f"{roster}{players[0].pk}/")
    [ada] = as_owner.rows(f"{roster}?active=false")
    assert (ada["name"], ada["games"], ada["last_played"]) == ("Ada Quill", 1, "2027-01-05")
    as_owner.patch(f"{roster}{ada['id']}/", active=True)
    assert as_owner.rows(f"{roster}?active=false") == []


def test_a_players_record_gives_the_sum_behind_each_game(as_visitor, players, game):
    [record] = as_visitor.rows(f"players/{players[1].pk}/seasons/")
    [played] = record["games"]
    assert (record["rank"], record["points"], played["place"], played["players"]) == (2, 1080, 2, 3)
    assert [part["points"] for part in played["parts"]] == [80, 1000]


def test_a_rename_that_makes_namesakes_warns_and_a_reserved_name_is_refused(as_owner, players):
    path = f"players/{players[0].pk}/"
    assert [each["code"] for each in as_owner.patch(path, name="Bram Oakes")["warnings"]] == [
        "name_taken"
    ]
    assert as_owner.patch(path, 400, name="?")["errors"][0]["code"] == "reserved_name"
