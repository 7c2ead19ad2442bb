import pytest
from django.core.exceptions import PermissionDenied

from leagues.clubs.queries.kitty import kitty_of
from leagues.clubs.rules.kitty import CostKind
from leagues.clubs.services import kitty
from tests.build import roster_of
from tests.leagues.nights.build import play
from tests.leagues.steps import refused


@pytest.fixture
def night(home, clock):
    """Six play one game, so Ada takes £30, Bram £20 and Cleo £10."""
    clock("2026-11-27 23:00")
    return play(home.season, home.organiser, roster_of(home.season)[:6], [9000, 4000, 2000]).night


def balances(night):
    return [each.balance for each in sorted(kitty_of(night).accounts, key=lambda a: a.entry.pk)]


def test_food_and_dessert_join_the_pot_and_it_all_sums_to_zero(home, night):
    ada, bram, *_ = six = home.entries[:6]
    kitty.add_cost(night, CostKind.DIVIDED, ada, dict.fromkeys(six, 1), 6004, actor=home.boss)
    kitty.add_cost(night, CostKind.DESSERT, bram, {six[4]: 2, six[5]: 1}, actor=home.boss)
    assert balances(night) == [7003, 599, -1001, -2001, -2400, -2200]
    assert sum(balances(night)) == 0
    assert len(kitty_of(night).debts) < len(six)


def test_a_split_that_does_not_add_up_is_refused(home, night):
    ada, bram = home.entries[:2]
    with refused("split_mismatch"):
        kitty.add_cost(night, CostKind.SEPARATE, ada, {ada: 500, bram: 700}, 1201, actor=home.boss)


def test_a_payment_is_ticked_once_and_only_by_those_concerned(home, night):
    debt, *rest = kitty_of(night).debts
    with pytest.raises(PermissionDenied):
        kitty.tick_off(night, debt, actor=home.member(home.entries[-1]))
    ticks = [kitty.tick_off(night, debt, actor=home.member(debt.payer)) for _ in range(2)]
    assert [new for _, new in ticks] == [True, False]
    assert kitty_of(night).debts == rest
    kitty.untick(ticks[0][0], actor=home.member(debt.payee))
    assert len(kitty_of(night).debts) == len(rest) + 1


def test_the_year_keeps_balances_and_ends_with_the_next_trophys_organiser(
    home, night, as_owner, clock
):
    kitty.settle_night(night, actor=home.boss)
    year = as_owner.rows(f"seasons/{home.season.pk}/kitty/")
    assert {each["name"]: each["balance"] for each in year}["Ada Quill"] == 2000
    assert {each["outstanding"] for each in year} == {0}
    for now, over in {"2026-12-31 23:59": False, "2027-01-01 00:00": True}.items():
        clock(now)
        (champion,) = as_owner.rows(f"seasons/{home.season.pk}/trophy/")
        assert (champion["name"], champion["organises_next"]) == ("Ada Quill", over)


def test_a_second_portion_is_owed_too(home, night):
    ada, bram = home.entries[:2]
    for _ in range(2):
        kitty.add_cost(night, CostKind.DESSERT, ada, {bram: 1}, actor=home.boss)
    assert balances(night)[:2] == [2400, 600]
