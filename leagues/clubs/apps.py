from django.apps import AppConfig

from leagues.clubs import services
from pubpoker.audit.declaring import declare_actions


class ClubsConfig(AppConfig):
    name = "leagues.clubs"

    def ready(self) -> None:
        declare_actions(services)
