from tests.leagues.api.conftest import as_office, as_outsider, as_owner, as_visitor, finals_world

__all__ = ["as_office", "as_outsider", "as_owner", "as_visitor", "finals_world"]
