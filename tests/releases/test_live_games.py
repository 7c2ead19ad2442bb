from leagues.live.adapters.base import PublishOptions
from leagues.live.models import Tournament
from leagues.live.rules.actions import Undo
from leagues.live.services.closing import publish_tournament
from leagues.live.services.playing import act
from tests.leagues.live.tables import play_out
from tests.releases.test_promises import for_each_release


@for_each_release
def test_its_game_in_play_opens_and_carries_on_to_a_result(restored, browse, clock):
    tournament = Tournament.objects.get(published_at=None)
    last_step = tournament.steps.last()
    clock(last_step.at)
    organiser, before = last_step.actor, [each.player for each in tournament.play.gone]
    assert browse(organiser).get(tournament.get_absolute_url()).status_code == 200
    undone = act(tournament, Undo(), actor=organiser)
    assert [each.player for each in undone.play.gone] == before[1:]
    assert undone.play.clock == tournament.play.clock
    game = publish_tournament(play_out(undone, organiser), PublishOptions(), actor=organiser).game
    assert [each.player for each in game.result.finishes][-2:] == before[-2:]
    assert browse().get(tournament.tv_path).context["opening"]["screen"]["result"]
