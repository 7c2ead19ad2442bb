"""Telling a new champion, and the organisers of the league that they came from."""

from django.db.models import Q

from finals.models import Final
from leagues.models import Membership, Player
from pubpoker.outbox.services import Letter, queue_letters


def queue_champion_mail(final: Final, player_id: str) -> None:
    player = Player.objects.select_related("account").get(pk=player_id)
    on_the_way = Q(final__championship=final.championship_id, final__season=final.season_id)
    seat = player.offers.holding().filter(on_the_way).last()
    league = seat.league_id if seat else player.home_league_id
    organisers = Membership.objects.filter(league=league, role=Membership.Role.ORGANISER)
    addresses = [player.address, *organisers.values_list("user__email", flat=True)]
    key, context = f"champion:{final.pk}:{final.version}", {"final_id": final.pk}
    queue_letters(
        [Letter(key, each, "champion", context) for each in dict.fromkeys(addresses) if each]
    )
