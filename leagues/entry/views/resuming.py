from leagues.models import Draft, Game, Season
from pubpoker.pages.views import SignedInRequest


def resume(
    request: SignedInRequest, season: Season, game: Game | None
) -> tuple[Draft | None, int | None]:
    """The draft that an entry page was asked to reopen, and the version that it would correct."""
    drafts = request.user.drafts.filter(season=season, corrects=game, result_path="")
    draft = drafts.filter(pk=request.GET.get("draft", "")).first()
    version = game.version if game else None
    # A draft stays tied to the version it began from, until its author has seen the rival's.
    if draft and request.GET.get("version") != str(version):
        version = draft.corrects_version
    return draft, version
