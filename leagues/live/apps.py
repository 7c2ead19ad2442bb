from django.apps import AppConfig

from leagues.live import services
from pubpoker.audit.declaring import declare_actions


class LiveConfig(AppConfig):
    name = "leagues.live"

    def ready(self) -> None:
        declare_actions(services)
