from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "leagues.nights"

    def ready(self) -> None:
        from leagues.models import Night
        from leagues.references import Rewrites, keep, register

        register(
            Rewrites(Night, "name_order", league="season__league", disposable=True, erase=keep)
        )
