from django.apps import AppConfig

from finals import services
from pubpoker.audit.declaring import declare_actions


class FinalsConfig(AppConfig):
    name = "finals"

    def ready(self) -> None:
        declare_actions(services)
