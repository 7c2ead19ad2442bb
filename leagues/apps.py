from django.apps import AppConfig

from leagues import services
from pubpoker.audit.declaring import declare_actions


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        declare_actions(services)
