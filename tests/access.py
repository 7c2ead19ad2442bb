"""The terms in which an inventory says who may use a page or a route."""

from dataclasses import dataclass

SECRET = "Private-reason"

EVERYONE = {"visitor", "outsider", "owner", "office"}
SIGNED_IN_PEOPLE = EVERYONE - {"visitor"}
ORGANISERS = {"owner", "office"}
OFFICE = {"office"}


def audience_of(inventory):
    return {name: audience for audience, names in inventory.AUDIENCES for name in names.split()}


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
