"""Moving a league in: `preparing`, `reviewing`, `publishing`, `running` and `undoing`, in turn."""

from leagues.models import League
from leagues.models.imports import Import
from leagues.signals import BoardSection
from pubpoker.audit.services import Action
from pubpoker.pages.views import PAGE_SIZE

ASKED = Action("import.asked", "asked head office to import earlier results into {league}")
IMPORTED = Action("import.published", "imported {games} into {league}, making {seasons}")
UNDONE = Action("import.undone", "undid an import of {games} into {league}")
STOPPED = Action("import.stopped", "stopped an import into {league}, which could not be finished")


def waiting_for_head_office(search: str, **_: object) -> list[BoardSection]:
    asked = Import.objects.filter(
        state=Import.State.DRAFT, asked_at__isnull=False, league__in=League.objects.matching(search)
    )
    asked = asked.select_related("league__venue__region", "author")
    rows = list(asked.order_by("asked_at")[:PAGE_SIZE])
    return [BoardSection("transfer/board.html", asked.count(), rows)] if rows else []
