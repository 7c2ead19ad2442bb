"""Telling a new champion, and the organisers of the league that they came from."""

from finals.models import Final
from leagues.models import Membership, Player
from pubpoker.outbox.services import Letter, queue_letters


def queue_champion_mail(final: Final, player_id: str) -> None:
    player = Player.objects.select_related("account").get(pk=player_id)
    seat = player.offers.holding().filter(final__championship=final.championship_id).last()
    league = seat.league_id if seat else player.home_league_id
    organisers = Membership.objects.filter(league=league, role=Membership.Role.ORGANISER)
    addresses = [player.address, *organisers.values_list("user__email", flat=True)]
    key, context = f"champion:{final.pk}:{final.version}", {"final_id": final.pk}
    queue_letters(
        [Letter(key, each, "champion", context) for each in dict.fromkeys(addresses) if each]
    )
