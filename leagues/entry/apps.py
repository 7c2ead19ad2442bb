from django.apps import AppConfig


class EntryConfig(AppConfig):
    name = "leagues.entry"

    def ready(self) -> None:
        from leagues.models import Draft
        from leagues.references import Rewrites, register
        from leagues.services.closed_drafts import close_for_erasure

        league = "season__league"
        register(
            Rewrites(Draft, "content", league=league, disposable=True, erase=close_for_erasure),
            Rewrites(Draft, "answers", league=league, disposable=True, erase=close_for_erasure),
        )
