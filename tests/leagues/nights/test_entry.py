import pytest
from django.urls import reverse

from leagues.conduct import services as conduct
from leagues.entry.services import drafts
from leagues.models import Draft, Game, League, RosterEntry
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from tests.build import NAMES, roster_of, table
from tests.leagues.nights.build import FRIDAY, ROYAL, play
from tests.pages import codes_of, notices_of, text_of

STACKS = ["9,000", "4 000", "2000"]


@pytest.fixture
def six(house):
    return roster_of(house)[:6]


@pytest.fixture
def host(browse, owner):
    return browse(owner)


@pytest.fixture
def screen(house):
    return reverse("enter-night", args=[house.pk], query={"date": FRIDAY})


def filled(players, stacks=STACKS, **more):
    ticks = {f"{each.pk}-playing": "on" for each in players}
    chips = {f"{each.pk}-chips": stack for each, stack in zip(players, stacks, strict=False)}
    return {"played_on": FRIDAY, "number": 1} | ticks | chips | more


def ticked(page):
    return [row.name for row in page.context["form"].starters]


def test_a_game_goes_by_the_preview_to_its_night_and_its_players_carry_over(
    host, house, screen, six
):
    game = filled(six, ["9,000", "4 000", "1500"], dead_chips="500")
    preview = host.post(screen, game | {f"{six[5].pk}-hands": "a♠ ks qs js 10s\r\n"}).url
    assert f'href="{preview}"' in host.get(screen).text
    assert codes_of(host.get(preview)) == set()
    assert host.post(preview).url == Game.objects.get().night.get_absolute_url()
    assert [(name, points) for _, name, points in table(house)[:4]] == [
        ("Ada Quill", 3),
        ("Bram Oakes", 2),
        ("Cleo Marsh", 1),
        ("Finn Ridley", 1),
    ]
    page = host.get(screen)
    assert "Game 2, Fri 27 Nov" in text_of(page)
    assert ticked(page) == [each.name for each in six]


def test_each_slip_is_named_beside_its_field_and_nothing_typed_is_lost(host, screen, six, house):
    ada, absent = six[0].pk, roster_of(house)[-1].pk
    for field, typed, message in [
        (f"{ada}-hands", "As As Qs Js Ts", "has As twice"),
        (f"{ada}-hands", "As Ks", "has 2 cards, and a hand has five"),
        (f"{ada}-hands", "two pair", "is not a list of cards"),
        (f"{ada}-hands", f"{ROYAL}\n" * 51, "at most 50 hands"),
        (f"{ada}-chips", "2.000", "as a whole number"),
        (f"{ada}-chips", "-50", "as a whole number"),
        (f"{ada}-chips", "9" * 5000, "as a whole number"),
        ("dead_chips", "9" * 12, "cannot be that many chips"),
        (f"{absent}-chips", "750", "Tick Kasia Lis as playing"),
        ("new1-chips", "750", "everyone needs a name"),
        ("new1-called", "Zed Newman", "Confirm their age"),
        ("new1-called", "ada quill", "is in this game already"),
        ("new1-called", "Kasia Liss", "Is this Kasia Lis?"),
        ("played_on", "soon", "Enter a valid date"),
    ]:
        page = host.post(screen, filled(six) | {field: typed})
        assert message in text_of(page)
        assert typed in page.text
        assert 'value="4 000"' in page.text
    assert codes_of(host.post(screen, filled([]))) == {"no_players"}
    assert not Draft.objects.exists()
    assert len(roster_of(house)) == 11


def test_a_new_guest_joins_the_roster_once_however_often_the_game_is_sent(host, screen, six):
    guest = {"called": "Kasia Liss", "guest": "on", "someone_else": "on", "chips": "2000"}
    game = filled(six[:5], STACKS[:2], adult="on") | {f"new3-{k}": v for k, v in guest.items()}
    assert host.post(screen, game).url == host.post(screen, game).url
    entry = RosterEntry.objects.get(player__name="Kasia Liss")
    assert entry.guest
    assert Draft.objects.get().proposal.games[0].lines[2] == Line(
        "Kasia Liss", 3, player=entry.player_id, chips=2000
    )


def test_the_draw_is_asked_for_only_when_the_best_hands_tie(host, screen, six):
    ada, bram, cleo = (each.pk for each in six[:3])
    tie = filled(six) | {f"{ada}-hands": ROYAL, f"{bram}-hands": "Ah Kh Qh Jh Th"}

    def winners(game):
        Draft.objects.all().delete()
        assert host.post(screen, game).status_code == 302
        return [
            each.player for each in Draft.objects.get().proposal.games[0].lines if each.won_draw
        ]

    for unsettled in (tie, tie | {"draw": cleo}):
        assert "draw? Choose… Ada Quill Bram Oakes Not" in text_of(host.post(screen, unsettled))
    assert winners(tie | {"draw": "later"}) == []
    assert winners(tie | {"draw": bram, f"{ada}-hands": f"{ROYAL}\n2c 2d 5h 7s 9s"}) == []
    assert winners(tie | {"draw": bram}) == [bram]
    reopened = host.get(f"{screen}&draft={Draft.objects.get().pk}")
    assert f'<option value="{bram}" selected>' in reopened.text


def test_the_screen_says_when_the_last_game_comes_and_when_it_has_gone(
    host, house, owner, screen, six
):
    for extra in range(4):
        play(house, owner, six, [9000 + extra, 4000, 2000])
    assert notices_of(host.get(screen)) == ["info"]
    play(house, owner, six, [8000, 5000, 2000])
    full = host.get(screen)
    assert (full.context["summary"].is_full, notices_of(full)) == (True, ["warning"])
    preview = host.post(screen, filled(six, number=6), follow=True)
    assert codes_of(preview) == {"too_many_games"}


def test_a_night_runs_on_past_midnight_and_stays_inside_its_season(host, house, clock):
    address = reverse("enter-night", args=[house.pk])
    assert "Game 1, Thu 31 Dec" in text_of(host.get(address))
    clock("2026-11-28 00:40")
    for asked, message in [("2026-11-29", "to Sat 28 Nov 2026"), ("never", "Enter a valid date")]:
        text = text_of(host.get(address, {"date": asked}))
        assert message in text
        assert "Game 1, Fri 27 Nov" in text


def test_a_correction_starts_from_the_game_and_notices_a_rival(host, house, owner, six):
    game = play(house, owner, six, [9000, 4000, 2000], hands={six[4]: ROYAL})
    address = reverse("correct-night-game", args=[game.pk])
    page = host.get(address)
    assert 'value="9000"' in page.text
    assert ROYAL in page.text
    preview = host.post(address, filled(six, STACKS[::-1], version=1)).url
    Game.objects.update(version=2)
    query = {"draft": Draft.objects.get().pk}
    assert host.get(address, query).context["form"].initial["version"] == 1
    assert host.get(address, query | {"version": 2}).context["form"].initial["version"] == 2
    host.post(address, filled(six, STACKS[::-1], version=2), query_params=query)
    host.post(preview, {"reason": "Stacks swapped"})
    assert table(house)[0] == (1, "Cleo Marsh", 3)


def test_a_pasted_draft_opens_with_its_names_on_their_rows(host, house, owner, screen):
    lines = (Line("bram oakes", 1, chips=900), Line("Zed Newman", 2, hands=("As Ks",)))
    pasted = Proposal((ProposedGame(FRIDAY, lines),))
    draft = drafts.save_draft(house, pasted, actor=owner, way=Draft.Way.PASTE, played_on=None)
    page = host.get(f"{screen}&draft={draft.pk}")
    assert ticked(page) == ["Bram Oakes", "Zed Newman"]
    assert 'value="900"' in page.text
    assert "As Ks</textarea>" in page.text


def test_only_the_organisers_of_a_book_with_nights_get_the_screen(
    browse, host, house, season, owner, outsider, screen, six
):
    League.objects.filter(pk=house.league_id).update(visibility="public")
    game = play(house, owner, six, [9000, 4000, 2000])
    for address in (screen, reverse("correct-night-game", args=[game.pk])):
        assert browse(outsider).post(address, filled(six)).status_code == 403
        assert browse().get(address).url.startswith(reverse("account_login"))
    assert host.get(reverse("enter-night", args=[season.pk])).status_code == 404


def test_a_suspended_player_is_marked_on_the_night_that_it_covers(host, house, screen, six, owner):
    conduct.record_sanction(
        house.league,
        six[1],
        actor=owner,
        kind="suspension",
        grounds="Abuse",
        starts_on=FRIDAY,
        ends_on=FRIDAY,
    )
    assert "Ada Quill Bram Oakes Cannot play Cleo Marsh" in text_of(host.get(screen))
    earlier = reverse("enter-night", args=[house.pk], query={"date": "2026-10-30"})
    assert "Cannot play" not in text_of(host.get(earlier))


@pytest.mark.parametrize("name", ["A Quill", "?", "Ada Quill (rebuy)"])
def test_a_doubtful_new_name_adds_nobody(host, house, screen, six, name):
    page = host.post(screen, filled(six[1:], adult="on") | {"new1-called": name})
    assert list(page.context["form"].new[0].errors) == ["called"]
    assert house.league.roster.count() == 11


def test_a_pasted_nights_games_take_the_date_that_was_typed(house, owner, browse):
    stacks = ["9,000", "4,000", "2,000", "out", "out", "out"]
    game = "\n".join(f"{name}: {chips}" for name, chips in zip(NAMES, stacks, strict=False))
    sent = {"text": f"Game 1\n{game}\n\nGame 2\n{game}", "played_on": "2026-03-06"}
    browse(owner).post(reverse("enter", args=[house.pk], query={"way": "paste"}), sent)
    games = house.drafts.get().proposal.games
    assert [(str(g.played_on), g.number) for g in games] == [("2026-03-06", 1), ("2026-03-06", 2)]
