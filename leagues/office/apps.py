from django.apps import AppConfig


class OfficeConfig(AppConfig):
    name = "leagues.office"

    def ready(self) -> None:
        from leagues.models import Announcement
        from leagues.references import FreeText, register
        from pubpoker.branding.models import Brand

        register(FreeText(Brand, "about"))
        register(FreeText(Announcement, "subject"), FreeText(Announcement, "text"))
