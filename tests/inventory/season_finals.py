from django.urls import reverse

from finals.services.season_finals import delete_final
from leagues.models import Player
from pubpoker.outbox.delivery import deliver_waiting
from tests.access import MEMBERS, ORGANISERS, Route, governors
from tests.api import setting_aside
from tests.finals.season_finals.club import club_of, played_club

AUDIENCES = [(ORGANISERS, "season-final award-season-final")]
ACTIONS = ""
MAILS = "final_called_off"
PLAN = {
    "held_on": "2027-01-29",
    "qualifying": {"percent": 25, "at_most": 8, "min_games": 1},
    "stack_formula": "1000 + points",
    "payouts": [60, 40],
}
ROUTES = [
    Route("POST seasons/{club_bare}/final/", governors(201), PLAN),
    Route("PATCH seasons/{club_tied}/final/", governors(), PLAN),
    Route("DELETE seasons/{club_tied}/final/", governors(204)),
    *(
        Route(f"GET seasons/{{club_awarded}}/final/{part}", MEMBERS)
        for part in ("", "offers/", "seats/", "result/", "tournaments/")
    ),
    *(
        Route(f"GET seasons/{{club_tied}}/final/{part}/", MEMBERS)
        for part in ("qualify", "draws", "changes")
    ),
    Route("POST seasons/{club_tied}/final/qualify/", governors()),
    Route(
        "POST seasons/{club_tied}/final/draws/",
        governors(),
        {"season": "{club_tied}", "order": ["{third}", "{fourth}"]},
    ),
    Route(
        "POST seasons/{club_awarded}/final/changes/",
        governors(),
        {"season": "{club_awarded}", "move_seats": False},
    ),
    Route(
        "POST seasons/{club_awarded}/final/seats/",
        governors(201),
        {"player": "{fourth}", "override": setting_aside("no_seat")},
    ),
    Route(
        "POST seasons/{club_awarded}/final/tournaments/",
        governors(201),
        {"players": ["{first}", "{third}"]},
    ),
    Route("PUT seasons/{club_awarded}/final/result/", governors(), {"order": ["{first}"]}),
    Route(
        "POST seasons/{club_awarded}/final/result/withdraw/",
        governors(),
        {"version": 0, "reason": "Too soon"},
    ),
]


def ids(fixture):
    owner = fixture("owner")
    awarded = played_club(owner, visibility="members")
    awarded.award(payouts=[100])
    level, bare = (
        club_of(owner, name, players=awarded.players, visibility="members")
        for name in ("Garden Shed", "Attic")
    )
    level.play(0, 1, 2, 3, places=[1, 2, 3, 3])
    level.plan()
    players = dict(zip(("first", "third", "fourth"), awarded.ids(0, 2, 3), strict=True))
    return players | {
        "club_awarded": awarded.season.pk,
        "club_tied": level.season.pk,
        "club_bare": bare.season.pk,
    }


def pages(fixture):
    club = played_club(fixture("owner"))
    final = club.plan()
    return {
        "season-final": reverse("season-final", args=[club.season.pk]),
        "award-season-final": reverse("award-season-final", args=[final.pk]),
    }


def act(fixture):
    club = played_club(fixture("owner"))
    final = club.award()
    Player.objects.filter(pk=club.players[0].pk).update(email="ada@example.org")
    deliver_waiting()
    delete_final(final, actor=club.owner)
