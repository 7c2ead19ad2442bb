from django.apps import AppConfig


class OfficeConfig(AppConfig):
    name = "leagues.office"

    def ready(self) -> None:
        from leagues.free_text import FreeText
        from leagues.models import Announcement
        from leagues.references import register

        register(FreeText(Announcement, "subject"), FreeText(Announcement, "text"))
