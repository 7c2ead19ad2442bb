from datetime import date

from finals.models import Final
from finals.services import overrides, planning
from finals.services.qualifying import award_seats
from leagues.office.services.places import add_region
from tests.build import override
from tests.finals.api.routes import ROUTES
from tests.finals.api.world import SUMMER, plan
from tests.finals.build import finished_pub
from tests.leagues.api.test_query_counts import reads


def test_every_read_takes_the_same_queries_for_few_rows_and_many(
    finals_world, office, region, as_office, as_owner
):
    regional, november = (Final.objects.get(pk=finals_world[n]) for n in ("regional", "november"))

    def add_a_row_to_every_list(name):
        pub = finished_pub(name, region, office, starts_on=SUMMER)
        award_seats([regional], actor=office)
        finished_pub(f"{name} B", region, office, starts_on=SUMMER).season.weeks.update(
            outcome="pending", settled_at=None
        )
        overrides.add_seat(november, pub.players[0], actor=office, override=override("no_seat"))
        planning.add_manager(regional, f"{name}@example.com", actor=office)
        planning.plan_regional(
            actor=office,
            region=add_region(actor=office, name=name),
            round_=regional.round,
            national=november,
            held_on=date(2027, 8, 14),
        )
        plan(name, 2040, office)

    def counts():
        return {
            (route.line, index): len(reads(caller, *route.request(finals_world)))
            for route in ROUTES
            for index, caller in enumerate((as_office, as_owner))
            if route.method == "GET" and route.answers[index] == 200
        }

    add_a_row_to_every_list("Bell")
    few = counts()
    for name in ("Star", "Vine"):
        add_a_row_to_every_list(name)
    assert counts() == few
