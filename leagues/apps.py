import pkgutil
from importlib import import_module

from django.apps import AppConfig

from leagues import services


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        # Each service declares its audit actions, and the trail must be able to tell of them all.
        for module in pkgutil.iter_modules(services.__path__, f"{services.__name__}."):
            import_module(module.name)
