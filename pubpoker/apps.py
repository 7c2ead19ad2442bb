from django.apps import AppConfig

from pubpoker.celery import app as celery_app


class PubPokerConfig(AppConfig):
    name = "pubpoker"

    def ready(self) -> None:
        # Shared tasks look for the default application, whichever thread queues them.
        celery_app.set_default()
