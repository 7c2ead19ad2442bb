"""The finals' part of the table in `tests.leagues.api.routes`."""

from tests.access import ANYONE, Route, office, organisers
from tests.api import setting_aside

TRIP = {"trip_starts_on": "2033-07-01", "trip_ends_on": "2033-07-08"}
DAY = {"held_on": "2027-11-13", "start_time": "13:30", "place": "The Corn Exchange"}
REGIONAL = {**DAY, "national": "{november}", "prizes": ["£100"], "reply_by": "2027-11-10T18:00Z"}
ANSWERS = ("accept", "decline", "carry")


def for_unseated(code):
    return {"player": "{unseated}", "override": setting_aside(code)}


FOR_MANAGERS = [
    Route("PATCH nationals/{november}/", office(), {"holidays": 3}),
    Route("PATCH regionals/{regional}/", office(), {"prizes": ["£50"]}),
    Route("GET regionals/{regional}/qualify/", office()),
    Route("POST regionals/{regional}/qualify/", office(), {"seasons": ["{level_season}"]}),
    Route("POST regionals/{regional}/close-list/", office()),
    Route("DELETE regionals/{regional}/close-list/", office()),
    Route("GET regionals/{regional}/draws/", office()),
    Route(
        "POST regionals/{regional}/draws/",
        office(),
        {"season": "{level_season}", "order": ["{level_one}", "{level_two}"]},
    ),
    Route("GET regionals/{regional}/choices/", office()),
    Route(
        "POST regionals/{regional}/choices/", office(), {"season": "{season}", "player": "{player}"}
    ),
    Route("GET regionals/{regional}/changes/", office()),
    Route(
        "POST regionals/{regional}/changes/", office(), {"season": "{season}", "move_seats": True}
    ),
    Route("PUT regionals/{regional}/result/", office(), {"order": ["{player}", "{rival}"]}),
    Route(
        "PUT nationals/{november}/result/",
        office(),
        {"stacks": [{"player": "{player}", "chips": 5000}]},
    ),
    Route("PUT championships/{finished}/vegas/result/", office(), {"order": ["{player}"]}),
    Route("POST offers/{offer}/check-in/", office()),
    Route("DELETE offers/{offer}/check-in/", office()),
    *(Route(f"POST offers/{{offer}}/{answer}/", organisers()) for answer in ANSWERS),
    Route("GET offers/{offer}/link/", organisers()),
    Route("POST offers/{offer}/link/", organisers()),
]
"""What a manager of the final may do, beside what anyone may."""

ROUTES = [
    Route("GET finals/{played}/export/", ANYONE),
    *FOR_MANAGERS,
    Route("GET championships/", ANYONE),
    Route("POST championships/", office(201), {"name": "Later", **TRIP}),
    Route("GET championships/{championship}/", ANYONE),
    Route("PATCH championships/{spare_championship}/", office(), {"parameters": {"vegas_age": 25}}),
    Route("DELETE championships/{spare_championship}/", office(204)),
    Route("GET championships/{finished}/vegas/", ANYONE),
    Route("PATCH championships/{finished}/vegas/", office(), {"place": "The Strip"}),
    Route("GET championships/{finished}/vegas/result/", ANYONE),
    Route(
        "POST championships/{finished}/vegas/travel/",
        office(),
        {"player": "{player}", "travels": False},
    ),
    Route(
        "POST championships/{finished}/vegas/payments/",
        office(),
        {"player": "{player}", "reason": "second_holiday", "paid": True},
    ),
    Route("GET nationals/", ANYONE),
    Route(
        "POST nationals/",
        office(201),
        {"championship": "{bare_championship}", "month": "november", "holidays": 2, **DAY},
    ),
    Route("GET nationals/{november}/", ANYONE),
    Route("DELETE nationals/{spare_national}/", office(204)),
    Route("GET nationals/{november}/result/", ANYONE),
    Route("GET nationals/{november}/offers/", ANYONE),
    Route("GET nationals/{november}/seats/", ANYONE),
    Route("POST nationals/{november}/seats/", office(201), for_unseated("no_seat")),
    Route("GET regionals/", ANYONE),
    Route(
        "POST regionals/", office(201), {"region": "{region}", "round": "{spare_round}", **REGIONAL}
    ),
    Route("GET regionals/{regional}/", ANYONE),
    Route("DELETE regionals/{spare_regional}/", office(204)),
    Route("GET regionals/{played}/result/", ANYONE),
    *(
        Route(f"POST {final}/result/withdraw/", office(), {"version": 1, "reason": "Too soon"})
        for final in (
            "regionals/{played}",
            "nationals/{november}",
            "championships/{finished}/vegas",
        )
    ),
    Route("GET regionals/{regional}/offers/", ANYONE),
    Route("GET regionals/{regional}/seats/", ANYONE),
    Route("POST regionals/{regional}/seats/", office(201), for_unseated("no_seat")),
    Route("POST rounds/{spare_round}/regionals/", office(201), REGIONAL),
    Route("GET rounds/{round}/qualify/", office()),
    Route("POST rounds/{round}/qualify/", office(), {}),
    Route("GET leagues/{league}/qualifiers/", organisers()),
    Route("GET offers/{offer}/", ANYONE),
    Route("POST offers/{declined}/restore/", office(), {"override": setting_aside("offer_closed")}),
    Route("POST offers/{offer}/withdraw/", office(), {"override": setting_aside("seat_held")}),
    Route("GET offer-links/{token}/", ANYONE),
    *(Route(f"POST offer-links/{{token}}/{answer}/", ANYONE) for answer in ANSWERS),
    Route("GET seats/{empty_seat}/", ANYONE),
    Route("POST seats/{empty_seat}/give/", office(), for_unseated("out_of_reach")),
    Route("GET managers/", office()),
    Route("POST managers/", office(201), {"email": "new@example.com", "final": "{regional}"}),
    Route("GET managers/{manager}/", office()),
    Route("DELETE managers/{manager}/", office(204)),
]
