from leagues.checkin.models import Arrival
from leagues.checkin.queries.versions import night_versions
from leagues.checkin.services import arriving, opening
from leagues.checkin.services.answering import accept, turn_away
from leagues.live.adapters.base import PublishOptions
from leagues.live.models import Tournament
from leagues.live.services.closing import publish_tournament
from tests.leagues.live.tables import draw, play_out


def test_each_step_of_a_night_wakes_its_own_leagues_pages(
    check_in, season, players, owner, other_league, outsider
):
    opening.open_check_in(other_league, actor=outsider)
    own, other = check_in.league_id, other_league.pk
    steps = [
        lambda: arriving.check_in_player(check_in, players[0].pk, reader=owner),
        lambda: turn_away(check_in, [Arrival.objects.get().pk], actor=owner),
        lambda: arriving.check_in_player(check_in, players[1].pk, reader=owner),
        lambda: accept(check_in, [Arrival.objects.get().pk], actor=owner),
        lambda: opening.replace_code(check_in, actor=owner),
        lambda: opening.close_check_in(check_in, actor=owner),
        lambda: draw(season, owner, 6),
        lambda: play_out(Tournament.objects.get(), owner),
        lambda: publish_tournament(Tournament.objects.get(), PublishOptions(), actor=owner),
    ]
    for number, step in enumerate(steps):
        before = night_versions([own, other])
        step()
        after = night_versions([own, other])
        assert after[own] != before[own], number
        assert after[other] == before[other]
