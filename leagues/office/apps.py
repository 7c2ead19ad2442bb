from django.apps import AppConfig


class OfficeConfig(AppConfig):
    name = "leagues.office"

    def ready(self) -> None:
        from leagues.models import Announcement
        from leagues.office.models import PubApplication, PubContact
        from leagues.references import FreeText, register
        from pubpoker.branding.models import Brand

        register(FreeText(PubContact, "notes"), FreeText(PubApplication, "message"))
        register(FreeText(Brand, "about"))
        register(FreeText(Announcement, "subject"), FreeText(Announcement, "text"))
