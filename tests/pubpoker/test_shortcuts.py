"""Each short cut past Django must give what Django gives."""

from operator import attrgetter

import pytest
from django.apps import apps
from django.db.models import Model
from django.db.models.signals import post_init, pre_init
from django.urls import NoReverseMatch, reverse

from leagues.models import Season
from pubpoker.shared.models import QuickModel
from pubpoker.shared.paths import path_to


@pytest.mark.parametrize(
    ("route", "ids"), [("home", []), ("season", ["bcd"]), ("season-player", ["bcd", "234"])]
)
def test_a_path_is_the_one_that_reverse_gives(route, ids):
    assert path_to(route, *ids) == reverse(route, args=ids)


def test_a_path_needs_all_of_its_ids():
    with pytest.raises(NoReverseMatch):
        path_to("season-player", "bcd")


@pytest.mark.parametrize("names", [None, ["id", "starts_on"]])
def test_a_row_is_read_as_django_reads_it(season, names):
    names = names or [field.attname for field in Season._meta.concrete_fields]
    values = Season.objects.values_list(*names).get()
    state_of = attrgetter("adding", "db", "fields_cache")
    quick = vars(Season.from_db("default", names, values))
    usual = vars(Model.from_db.__func__(Season, "default", names, values))
    assert state_of(quick.pop("_state")) == state_of(usual.pop("_state"))
    assert quick == usual


def test_no_quick_model_depends_on_being_initialised():
    quick = [each for each in apps.get_models() if issubclass(each, QuickModel)]
    assert Season in quick
    for model in quick:
        assert model.__init__ is Model.__init__
        assert not pre_init.has_listeners(model)
        assert not post_init.has_listeners(model)
