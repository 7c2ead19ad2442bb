from dataclasses import replace
from datetime import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.models import League, Membership, Region, Venue
from leagues.office.pub_sheets import read_pub_list
from leagues.office.services.pub_lists import plan_pubs
from pubpoker.outbox.models import Mail
from pubpoker.shared.exports import Table, as_xlsx
from tests.pages import codes_of, text_of

CLEAN = """Region,Pub,Town,League,Night,Start,Organiser,Email
North,The Crown,,,Tuesday,19:30,Olly,owner@example.com
South,The Ship,Rye,,Monday,20:00,Sam Sole,sam@example.com
South,The Ship,Rye,The Ship B,Thursday,20:00,Sam Sole,sam@example.com
"""
AS_TYPED = """Our pubs, 2027;;
;;
AREA;Venue name;Town/City;League name;Day;Time;Name;Contact e-mail:
North;The Crown;;;tues;7.30pm;Olly;Owner@Example.com
South
;The Ship;Rye;;Mondays;8;Sam Sole;sam@example.com

;The Ship;Rye;The Ship B;Thurs.;8 PM;;Sam Sole <sam@example.com>
Total;3
"""


def read(text, encoding="utf-8"):
    return read_pub_list("pubs.csv", text.encode(encoding), {})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_as_people_keep_it_reads_as_a_clean_one(encoding):
    clean, typed = read(CLEAN), read(AS_TYPED, encoding)
    assert typed.errors == []
    assert [replace(each, where="") for each in typed.pubs] == [
        replace(each, where="") for each in clean.pubs
    ]
    assert (clean.pubs[0].night, clean.pubs[0].start) == (1, time(19, 30))


def test_each_sheet_of_a_workbook_can_be_a_region():
    sheets = [Table(name, ["Pub", "Town"], [["The Ship", name]]) for name in ("Kent", "Essex")]
    found = read_pub_list("pubs.xlsx", as_xlsx(*sheets, Table("Notes", ["Hello"], [])), {})
    assert [(each.region, each.pub) for each in found.pubs] == [
        ("Kent", "The Ship"),
        ("Essex", "The Ship"),
    ]


def test_a_cell_can_hold_several_addresses():
    (pub,) = read("Region,Pub,Emails\nKent,The Ship,a@example.com and b@example.com").pubs
    assert [address for _, address in pub.organisers] == ["a@example.com", "b@example.com"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("South,,Rye,,Monday", "name of the pub"),
        ("South,The Fox,,,Mon & Wed", "not one day"),
        ("South,The Fox,,,,late", "not a time"),
        ("South,The Fox,,,,,,sam at example", "valid email"),
        ("South,The Ship,Rye,,Friday", "another night"),
        ("North,The Ship,Rye", "already in South"),
    ],
)
def test_a_fault_is_named_with_its_row(db, row, words):
    (error,) = plan_pubs(read(CLEAN + row)).errors
    assert error.detail.startswith("Row 5")
    assert words in error.detail


def test_a_sheet_is_previewed_loaded_once_and_its_invitations_wait(browse, office, owner):
    client, address, mail = browse(office), reverse("load-venues"), Mail.objects.count()

    def send_back(preview, **more):
        form = preview.context["form"]
        sent = {field.html_name: field.value() for field in form}
        return client.post(address, sent | {"confirm": preview.context["reading"]} | more)

    odd = CLEAN.replace("Region", "Patch").encode()
    asking = client.post(address, {"file": SimpleUploadedFile("pubs.csv", odd)})
    assert codes_of(asking) == {"unclear_column"}
    assert 'name="column:patch"' in asking.text
    preview = send_back(asking, **{"column:patch": "region"})
    assert "New: 1 region, 1 pub, 2 leagues and 2 organisers" in text_of(preview)
    assert Region.objects.count() == 1
    for _ in range(2):
        send_back(preview)
    counts = [each.objects.count() for each in (Region, Venue, League, Membership, Mail)]
    assert counts == [2, 2, 3, 3, mail]

    for _ in range(2):
        client.post(reverse("invite-organisers"))
    (invitation,) = Mail.objects.filter(to="sam@example.com")
    assert invitation.context["role"] == "an organiser of The Ship and The Ship B"
