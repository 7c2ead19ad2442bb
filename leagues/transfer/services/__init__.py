"""Moving a league in: `preparing`, `reviewing`, `publishing`, `running` and `undoing`, in turn."""

from leagues.models import League
from leagues.models.imports import Import
from leagues.rules.games import HISTORY
from leagues.rules.urgency import BoardSection
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.pages.views import PAGE_SIZE
from pubpoker.shared.phrases import counted

ASKED = Action("import.asked", "asked head office to import earlier results into {league}")
IMPORTED = Action("import.published", "imported {games} into {league}, making {seasons}")
UNDONE = Action("import.undone", "undid an import of {games} into {league}")
PART_UNDONE = Action("import.part_undone", "undid part of an import into {league}: {games}")
STOPPED = Action("import.stopped", "stopped an import into {league}, which could not be finished")


def mark_done(import_: Import) -> None:
    """The caller saves it."""
    import_.state = Import.State.DONE
    import_.forget_names()
    made = import_.parts.filter(made_season=True).count()
    if import_.games_added or made:
        set_aside = import_.games.values_list("limits_set_aside", flat=True)
        used = {HISTORY, *(code for codes in set_aside for code in codes)}
        IMPORTED.record(
            import_.author,
            league=import_.league,
            games=counted(import_.games_added, "game"),
            seasons=counted(made, "season"),
            reason=import_.reason,
            overridden=used.intersection(import_.overridden),
        )


def waiting_for_head_office(reader: User, search: str, **_: object) -> list[BoardSection]:
    if not reader.is_head_office:
        return []
    asked = Import.objects.filter(
        state=Import.State.DRAFT, asked_at__isnull=False, league__in=League.objects.matching(search)
    )
    asked = asked.select_related("league__venue__region", "author")
    rows = list(asked.order_by("asked_at")[:PAGE_SIZE])
    if not rows:
        return []
    return [BoardSection("transfer/board.html", asked.count(), rows, since=rows[0].asked_at)]
