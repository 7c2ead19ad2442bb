"""Every route and method, with a sound request and the answer that each kind of caller gets."""

from dataclasses import dataclass

# Head office, the league's organiser, another league's organiser, a visitor.
ANYONE = (200, 200, 200, 200)
SIGNED_IN = (200, 200, 200, 401)
MEMBERS = (200, 200, 404, 404)


def organisers(status=200):
    return (status, status, 403, 401)


def office(status=200):
    return (status, 403, 403, 401)


def governors(status=200):
    """Of the organiser's own club, which is for its members alone."""
    return (status, status, 404, 401)


def only_its_owner(status=200):
    return (404, status, 404, 401)


@dataclass(frozen=True)
class Route:
    """`{name}` in the path, or as a value in the body, stands for an id in a world's fixture."""

    line: str
    answers: tuple[int, int, int, int]
    body: dict | None = None

    def __str__(self):
        return self.line

    @property
    def method(self):
        return self.line.split()[0]

    def request(self, world):
        return self.method, self.line.split()[1].format_map(world), _filled(self.body, world)


def _filled(value, world):
    if isinstance(value, dict):
        return {name: _filled(each, world) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_filled(each, world) for each in value]
    return value.format_map(world) if isinstance(value, str) else value


ORDER = [{"player": "{player}", "place": 1, "points": None}, {"player": "{rival}"}]
CHANGE = {"version": 1, "reason": "A slip"}
LATER = {"due_on": "2027-04-01"}
BOARD_LISTS = (
    "extensions",
    "corrections",
    "late-results",
    "voided",
    "nearly-due",
    "short-seasons",
    "reports",
)

ROUTES = [
    Route("GET schema/", ANYONE),
    Route("GET account/", SIGNED_IN),
    Route("PATCH account/", SIGNED_IN, {"name": "Sam"}),
    Route("GET account/tokens/", SIGNED_IN),
    Route("POST account/tokens/", (201, 201, 201, 401)),
    Route("GET account/tokens/{token}/", only_its_owner()),
    Route("DELETE account/tokens/{token}/", only_its_owner(204)),
    Route("GET staff/", office()),
    Route("POST staff/", office(201), {"email": "new@example.com"}),
    Route("GET staff/{colleague}/", office()),
    Route("DELETE staff/{colleague}/", office(204)),
    Route("GET admissions/", office()),
    Route("POST admissions/", office(201), {"email": "new@example.com"}),
    Route("GET admissions/{admitted}/", office()),
    Route("DELETE admissions/{admitted}/", office(204)),
    Route("GET calculator/?rules=casa", ANYONE),
    Route("GET regions/", ANYONE),
    Route("POST regions/", office(201), {"name": "West"}),
    Route("GET regions/{region}/", ANYONE),
    Route("PATCH regions/{region}/", office(), {"name": "Far North"}),
    Route("DELETE regions/{spare_region}/", office(204)),
    Route("GET venues/", ANYONE),
    Route("POST venues/", office(201), {"name": "The Bell", "region": "{region}"}),
    Route("GET venues/{spare_venue}/", ANYONE),
    Route("PATCH venues/{spare_venue}/", office(), {"town": "Leeds"}),
    Route("DELETE venues/{spare_venue}/", office(204)),
    Route("GET leagues/", ANYONE),
    Route("POST leagues/", (201, 201, 201, 401), {"name": "Garage", "rules": "pub"}),
    Route("GET leagues/{league}/", ANYONE),
    Route("PATCH leagues/{league}/", office(), {"qualifying_places": 4}),
    Route("DELETE leagues/{spare_league}/", office(204)),
    Route("GET leagues/{league}/organisers/", organisers()),
    Route("POST leagues/{league}/organisers/", office(201), {"email": "new@example.com"}),
    Route("GET leagues/{league}/organisers/{owner}/", organisers()),
    Route("DELETE leagues/{league}/organisers/{owner}/", office(204)),
    Route("GET leagues/{league}/players/", ANYONE),
    Route("POST leagues/{league}/players/", organisers(201), {"name": "Lena Fox", "adult": True}),
    Route("GET leagues/{league}/players/{player}/", ANYONE),
    Route("PATCH leagues/{league}/players/{player}/", organisers(), {"active": False}),
    Route("DELETE leagues/{league}/players/{player}/", organisers(204)),
    Route("GET leagues/{club}/members/", governors()),
    Route("POST leagues/{club}/members/", governors(201), {"email": "new@example.com"}),
    Route("GET leagues/{club}/members/{member}/", governors()),
    Route("DELETE leagues/{club}/members/{member}/", governors(204)),
    Route("GET leagues/{club}/secret-link/", governors()),
    Route("POST leagues/{club}/secret-link/", governors(201)),
    Route("DELETE leagues/{club}/secret-link/", governors(204)),
    Route("GET players/", ANYONE),
    Route("GET players/{player}/", ANYONE),
    Route("PATCH players/{player}/", organisers(), {"phone": "07700 900123"}),
    Route("GET players/{player}/seasons/", ANYONE),
    Route("GET rounds/", ANYONE),
    Route("POST rounds/", office(201), {"name": "Winter", "starts_on": "2028-01-03"}),
    Route("GET rounds/{spare_round}/", ANYONE),
    Route("PATCH rounds/{spare_round}/", office(), {"starts_on": "2027-09-13"}),
    Route("DELETE rounds/{spare_round}/", office(204)),
    Route("GET seasons/", ANYONE),
    Route("POST seasons/", office(201), {"league": "{league}", "starts_on": "2028-01-03"}),
    Route("GET seasons/{season}/", ANYONE),
    Route("PATCH seasons/{spare_season}/", office(), {"starts_on": "2027-04-05"}),
    Route("DELETE seasons/{spare_season}/", office(204)),
    Route("GET seasons/{season}/weeks/", ANYONE),
    Route("GET seasons/{season}/standings/", ANYONE),
    Route("POST seasons/{season}/note-shortfall/", office()),
    Route("GET seasons/{club_season}/rescore/", governors()),
    Route("POST seasons/{club_season}/rescore/", governors(), {}),
    Route("GET seasons/{season}/bounties/", ANYONE),
    Route("GET seasons/{club_season}/nights/", MEMBERS),
    Route("GET nights/{night}/", MEMBERS),
    Route("GET seasons/{season}/games/", ANYONE),
    Route(
        "POST seasons/{season}/games/",
        organisers(201),
        {"played_on": "2027-02-02", "placings": ORDER},
    ),
    Route(
        "POST seasons/{season}/drafts/",
        organisers(201),
        {"text": "Ada Quill\nBram Oakes", "played_on": "2027-02-02"},
    ),
    Route("POST seasons/{season}/reports/", (201, 201, 201, 201), {"message": "I was third"}),
    Route("GET games/", ANYONE),
    Route("GET games/{game}/", ANYONE),
    Route("GET games/{game}/versions/", ANYONE),
    Route(
        "PUT games/{game}/", organisers(), {"played_on": "2027-01-12", "placings": ORDER, **CHANGE}
    ),
    Route("POST games/{game}/withdraw/", organisers(), CHANGE),
    Route("POST games/{game}/reinstate/", organisers(), {}),
    Route("GET weeks/{week}/", ANYONE),
    Route("POST weeks/{week}/rest/", organisers(), {"note": "Quiz night"}),
    Route("DELETE weeks/{rest_week}/rest/", organisers()),
    Route("POST weeks/{week}/extension/", organisers(201), {"reason": "Away"}),
    Route("POST weeks/{week}/extend/", office(), LATER),
    Route("POST weeks/{asked_week}/refuse-extension/", office(), {}),
    Route("POST weeks/{week}/let-void-stand/", office()),
    Route("GET drafts/", SIGNED_IN),
    Route("GET drafts/{draft}/", only_its_owner()),
    Route("DELETE drafts/{draft}/", only_its_owner(204)),
    Route(
        "POST drafts/{draft}/preview/",
        only_its_owner(),
        {"answers": [{"key": "ada", "answer": "new"}]},
    ),
    Route("POST drafts/{draft}/publish/", only_its_owner(201), {}),
    Route("GET extensions/", SIGNED_IN),
    Route("GET extensions/{extension}/", organisers()),
    Route("POST extensions/{extension}/grant/", office(), LATER),
    Route("POST extensions/{extension}/refuse/", office(), {}),
    Route("GET corrections/", SIGNED_IN),
    Route("GET corrections/{correction}/", organisers()),
    Route("POST corrections/{correction}/grant/", office(), {}),
    Route("POST corrections/{correction}/refuse/", office(), {}),
    Route("GET reports/", SIGNED_IN),
    Route("GET reports/{report}/", organisers()),
    Route("POST reports/{report}/resolve/", organisers()),
    Route("GET due/", SIGNED_IN),
    Route("GET audit/", SIGNED_IN),
    Route("GET board/", office()),
    *(Route(f"GET board/{name}/", office()) for name in BOARD_LISTS),
    Route("POST board/rest/", office(), {"week_of": "2027-02-02", "region": "{region}"}),
    Route("POST board/extend/", office(), {"weeks": ["{week}"], **LATER}),
    Route("POST board/refuse-extensions/", office(), {"weeks": ["{asked_week}"]}),
    Route("POST board/let-voids-stand/", office(), {"weeks": ["{week}"]}),
    Route("POST board/note-shortfalls/", office(), {"seasons": ["{season}"]}),
    Route("POST board/resolve-reports/", office(), {"reports": ["{report}"]}),
]
