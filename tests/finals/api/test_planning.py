from tests.api import faults

TRIP = {"trip_starts_on": "2028-07-01", "trip_ends_on": "2028-07-08"}


def test_what_is_planned_can_be_read_listed_changed_and_deleted(as_office, region, spring):
    def made(collection, **fields):
        row = as_office.post(f"{collection}/", **fields)
        assert row.items() >= fields.items()
        assert as_office.get(f"{collection}/{row['id']}/") == row
        assert as_office.column(f"{collection}/", "id") == [row["id"]]
        return row["id"]

    championship = made("championships", name="2027/28", **TRIP)
    november = {"championship": championship, "month": "november", "held_on": "2027-11-20"}
    national = made("nationals", **november, holidays=4)
    again = as_office.post("nationals/", 409, **november, holidays=4)
    assert faults(again) == [("already_planned", "month")]
    where = {"region": region.pk, "round": spring.pk, "national": national}
    late = as_office.post("regionals/", 400, **where, held_on="2027-11-21")
    assert faults(late) == [("out_of_order", "held_on")]
    regional = made("regionals", **where, held_on="2027-05-15", prizes=["£100"])
    manager = made("managers", email="pat@example.com", final=regional)
    as_office.delete(f"managers/{manager}/")

    assert as_office.patch(f"regionals/{regional}/", place="The Guildhall")["prizes"] == ["£100"]
    changed = as_office.patch(f"championships/{championship}/", parameters={"vegas_age": 25})
    assert (changed["parameters"]["vegas_age"], changed["parameters"]["smallest_chip"]) == (25, 25)
    vegas = as_office.patch(f"championships/{championship}/vegas/", place="The Strip")
    assert (vegas["place"], vegas["held_on"], vegas["table"]) == ("The Strip", "2028-07-01", [])
    as_office.get(f"nationals/{regional}/", 404)
    as_office.get(f"regionals/{national}/offers/", 404)
    assert faults(as_office.delete(f"nationals/{national}/", 409)) == [("in_use", None)]
    as_office.delete(f"championships/{championship}/")
    assert as_office.rows("regionals/") == []


def test_a_rounds_regionals_are_planned_in_one_step_that_can_be_repeated(
    as_office, region, spring, november
):
    round_, plan = f"rounds/{spring.pk}/", {"national": november.pk, "held_on": "2027-05-15"}
    assert faults(as_office.post(f"{round_}qualify/", 409)) == [("no_regional", None)]
    made = as_office.post(f"{round_}regionals/", **plan)
    assert [each["region"] for each in made["regionals"]] == [region.pk]
    assert as_office.post(f"{round_}regionals/", 200, **plan) == made


def test_a_championship_names_its_own_stages(as_office):
    made = as_office.post("championships/", name="Northern Masters")
    assert (made["trip_starts_on"], made["trip_name"], made["champion"]) == (None, "", None)
    plan = {"championship": made["id"], "held_on": "2027-10-16"}
    assert faults(as_office.post("nationals/", 400, **plan)) == [("required", "name")]
    national = as_office.post("nationals/", **plan, name="The Grand Final")
    assert (national["month"], national["holidays"], national["carries_over"]) == ("", None, False)
    result = f"nationals/{national['id']}/result/"
    assert faults(as_office.put(result, 400)) == [("required", "order")]

    path = f"championships/{made['id']}/"
    trip = as_office.patch(path, **TRIP, trip_name="Dublin", holidays=2)
    assert (trip["trip_place"], trip["trip_time_zone"]) == ("Dublin", "Europe/London")
    assert as_office.patch(f"{path}vegas/", name="The Liffey Cup")["name"] == "The Liffey Cup"
    assert faults(as_office.put(result, 400)) == [("required", "stacks")]
    assert as_office.patch(path, trip_starts_on=None)["trip_place"] == ""
