"""An import enters someone who is suspended only when that is asked for, by name."""

from datetime import date

import pytest

from leagues.conduct import services as conduct
from tests.build import roster_of
from tests.leagues.transfer.files import rows, upload
from tests.pages import codes_of

FIELD = ["Ada Quill", "Bram Oakes", "Cleo Marsh"]
FORM = {"reason": "From the old spreadsheet"}


@pytest.fixture
def address(casa, owner):
    terms = {"starts_on": date(2026, 3, 1), "ends_on": date(2026, 3, 31), "grounds": "Cheating"}
    conduct.record_sanction(
        casa.league, roster_of(casa)[0], actor=owner, kind="suspension", **terms
    )
    text = rows({date(2026, 2, 27): FIELD, date(2026, 3, 6): FIELD})
    return upload(casa.league, owner, text).get_absolute_url()


def test_their_game_is_named_and_held_back(address, casa, owner, browse):
    client = browse(owner)
    assert "Ada Quill cannot be entered for Fri 6 Mar" in client.get(address).text
    client.post(address, FORM)
    assert casa.games.count() == 0
    client.post(address, {**FORM, "leave_out_faulty": "on"})
    assert [game.played_on for game in casa.games.all()] == [date(2026, 2, 27)]


def test_setting_the_limit_aside_names_them_and_goes_on_record(address, casa, owner, browse):
    client, aside = browse(owner), f"{address}?aside=cannot_be_entered"
    assert "?aside=cannot_be_entered" in client.get(address).text
    admitted = client.get(aside)
    assert "cannot_be_entered" in codes_of(admitted)
    [problem] = admitted.context["admitted"]
    assert all(each in problem.detail for each in ("Ada Quill", "Fri 6 Mar"))
    client.post(aside, FORM)
    assert [game.limits_set_aside for game in casa.games.all()] == [[], ["cannot_be_entered"]]
