from django.apps import AppConfig
from django.utils.module_loading import import_string

from finals import services
from leagues.handlers import BOARD_SECTIONS
from pubpoker.audit.declaring import declare_actions


class FinalsConfig(AppConfig):
    name = "finals"

    def ready(self) -> None:
        declare_actions(services)
        BOARD_SECTIONS.append(import_string("finals.views.board.sections"))
