import re
from datetime import date

import pytest
from django.urls import reverse

from finals.forms.results import labels_of
from finals.models import Final, Manager, Offer, Seat
from finals.queries.entrants import Entrant
from finals.rules.trip import Stack
from finals.services.results import enter_stacks
from leagues.models import Player
from tests.finals.views.door_and_results.test_orders import entry_page, finishers, paste, submit
from tests.pages import codes_of, notices_of, text_of


@pytest.fixture
def cast(players, league, november, may, office, client, clock):
    """Four players with seats at both nationals. Ada and Bram won November, with 200,000."""
    for national in (november, may):
        for player in players[:4]:
            seat = Seat.objects.create(final=national)
            Offer.objects.create(seat=seat, final=national, player=player, league=league)
    clock("2028-05-20 22:00")
    stacks = [Stack(players[0].pk, 160_000), Stack(players[1].pk, 40_000)]
    enter_stacks(november, stacks, actor=office)
    client.force_login(office)
    return players[:4]


def send(client, national, *rows, **fields):
    for number, (player, chips) in enumerate(rows, 1):
        fields |= {f"player{number}": player, f"chips{number}": chips}
    return client.post(entry_page(national), {"version": 0, **fields})


def test_stacks_are_published_only_as_they_were_previewed(client, may, cast):
    rows = [("dave smith", "50,000"), ("Cleo Marsh", "200000")]
    preview = send(client, may, *rows, chips_in_play="250,000")
    assert "Bram Oakes 40,000 of 200,000 in November Birth date needed 50,000" in text_of(preview)
    assert "Dave Smith 50,000 of 250,000 in May Birth date needed 50,000" in text_of(preview)

    seen = preview.context["seen"]
    edited = send(client, may, rows[1], publish=seen)
    assert (edited.context["edited"], notices_of(edited)[0]) == (True, "warning")
    assert finishers(may) == []
    for _ in range(2):
        published = send(client, may, *rows, chips_in_play="250,000", publish=seen)
        assert published.url == may.get_absolute_url()
    assert finishers(may) == ["Cleo Marsh", "Dave Smith"]
    assert may.versions.count() == 1


def test_each_mistake_is_named_and_what_was_typed_stays(client, may, cast):
    mistakes = {
        "held no seat at this final. Did you mean Cleo Marsh?": [("Cleo", "100")],
        "Did you mean Bram Oakes?": [("Oakes", "100")],
        "“Kasia Lis” held no seat": [("Kasia Lis", "100")],
        "Ada Quill is listed twice": [("Ada Quill", "100"), ("Ada Quill", "50")],
        "Give their chips": [("Ada Quill", "")],
        "Say whose chips": [("", "100")],
        "whole number": [("Ada Quill", "-5")],
        "only 1,000 were in play": [("Ada Quill", "1001")],
        "Someone must have chips": [("Ada Quill", "0")],
        "Give at least the winner": [("", "")],
    }
    for message, rows in mistakes.items():
        refused = send(client, may, *rows, chips_in_play="1000")
        assert message in text_of(refused)
        assert tuple(field.value() for field in refused.context["form"].rows[0]) == rows[0]
    last_hand = send(client, may, ("Cleo Marsh", "1000"), ("Dave Smith", "0"))
    assert "Dave Smith 0 of 1,000 in May: the trip, with no seat" in text_of(last_hand)


def test_only_head_office_sees_cash_and_anything_of_ages(client, may, cast, outsider):
    Player.objects.filter(name="Cleo Marsh").update(born_on=date(2008, 1, 1))
    rows = [("Ada Quill", "100"), ("Cleo Marsh", "100")]
    private = ["£800 for winning again", "£800 instead: under 21", "Birth date", "travelling"]
    page = text_of(send(client, may, *rows))
    assert [each for each in private if each in page] == private

    Manager.objects.create(user=outsider, final=may)
    client.force_login(outsider)
    page = text_of(send(client, may, *rows))
    assert "Cleo Marsh 100 of 200 in May 100,000" in page
    assert [each for each in private if each in page] == []


def test_a_correction_starts_from_the_stacks_needs_a_reason_and_hears_of_a_rival(
    client, november, cast, office
):
    start = client.get(entry_page(november)).context["form"]
    assert [field.value() for field in start.rows[1]] == ["Bram Oakes", 40_000]
    rows = [("Ada Quill", "160000"), ("Cleo Marsh", "40000")]
    mine = {"version": 1, "publish": send(client, november, *rows, version=1).context["seen"]}
    assert "reason" in send(client, november, *rows, **mine).context["form"].errors

    enter_stacks(november, [Stack(cast[3].pk, 500)], actor=office, version=1, reason="Recount")
    told = send(client, november, *rows, **mine, reason="Wrong name")
    assert codes_of(told) == {"stale_version"}
    assert "Dave Smith : 500" in text_of(told)
    seen = send(client, november, *rows, version=2).context["seen"]
    send(client, november, *rows, version=2, publish=seen, reason="Wrong name")
    assert finishers(november) == ["Ada Quill", "Cleo Marsh"]


def test_las_vegas_is_entered_from_those_at_its_table(client, championship, may, cast, office):
    vegas = championship.finals.get(kind=Final.Kind.TRIP)
    early = paste(client, vegas, "Bram Oakes", "Dave Smith")
    assert codes_of(early) >= {"no_seat", "nationals_open"}
    [unseated] = [each for each in early.context["review"].errors if each.code == "no_seat"]
    assert "Dave Smith" in unseated.detail

    enter_stacks(may, [Stack(cast[2].pk, 100), Stack(cast[3].pk, 0)], actor=office)
    Player.objects.update(born_on=date(1990, 1, 1))
    door = client.get(reverse("door", args=[vegas.pk]))
    listed = re.findall(r"<strong><bdi>(.*?)</bdi>", door.text)
    assert listed == ["Ada Quill", "Bram Oakes", "Cleo Marsh"]
    submit(client, paste(client, vegas, "Cleo Marsh", "Ada Quill"))
    assert finishers(vegas) == ["Cleo Marsh", "Ada Quill"]


def test_namesakes_are_told_apart_by_league_and_then_by_number():
    leagues = {"a": "The Fox", "b": "The Hart", "c": "The Hart"}
    entrants = [Entrant(player, "Sam Lee", league) for player, league in leagues.items()]
    assert labels_of([*entrants, Entrant("d", "Ada Quill", "The Fox")]) == {
        "a": "Sam Lee (The Fox)",
        "b": "Sam Lee (The Hart)",
        "c": "Sam Lee (The Hart) 2",
        "d": "Ada Quill",
    }
