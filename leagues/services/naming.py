"""Acting on what was settled about a result's names."""

from leagues.models import League
from leagues.models.identity import Alias
from leagues.rules.matching import Matching
from leagues.services.aliases import remember_aliases
from leagues.services.roster import add_newcomers, adult_unconfirmed
from pubpoker.accounts.models import User
from pubpoker.problems import Problem


def question_field(key: str) -> str:
    return f"who:{key}"


def unsettled(league: League, matching: Matching, *, adult: bool) -> list[Problem]:
    problems = [
        Problem("unanswered", f"Say who “{each.name}” is.", question_field(each.key))
        for each in matching.unanswered
    ]
    if matching.newcomers and not adult:
        problems.append(adult_unconfirmed(league))
    return problems


def settle_names(
    league: League, matching: Matching, *, actor: User
) -> tuple[dict[str, str], list[Alias]]:
    """Add the newcomers, and remember each answer. Call with the league locked.

    Returns the id of the player made for each stand-in, and the aliases made.
    """
    players = add_newcomers(league, [each.name for each in matching.newcomers], actor=actor)
    created = {new.id: player.pk for new, player in zip(matching.newcomers, players, strict=True)}
    return created, remember_aliases(league, matching.answered(created))
