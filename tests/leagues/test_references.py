from django.apps import apps

from leagues.handlers import PLAYER_REFERENCES
from leagues.models import Player, RosterEntry


def test_every_foreign_key_to_a_player_says_what_a_merge_and_an_erasure_do():
    keys = {
        f"{model._meta.label_lower}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model in (Player, RosterEntry)
    }
    assert "leagues.placing.entry" in keys
    undeclared = keys - {reference.label for reference in PLAYER_REFERENCES}
    assert not undeclared, "List these in the app's services/references.py."


def test_every_reference_names_a_column():
    for reference in PLAYER_REFERENCES:
        assert reference.model._meta.get_field(reference.column).concrete
