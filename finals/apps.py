from importlib import import_module

from django.apps import AppConfig


class FinalsConfig(AppConfig):
    name = "finals"

    def ready(self) -> None:
        import_module("finals.views.board")  # It adds itself to head office's board.
        import_module("finals.queries.events")  # And this to the calendar feeds.
        import_module("finals.queries.forecasts")  # And this to head office's figures.
        import_module("finals.tournaments.hosts")  # And this, to the hosts of live play.
