from django.apps import AppConfig


class IdentityConfig(AppConfig):
    name = "leagues.identity"

    def ready(self) -> None:
        from leagues.models import Alias, DistinctPair, Merge, Player, RosterRequest
        from leagues.references import Moves, Stays, delete, keep, register

        register(
            Moves(Alias, "entry", disposable=True, erase=delete),
            Stays(DistinctPair, "one", erase=delete),
            Stays(DistinctPair, "other", erase=delete),
            # Without its trail, a merge is permanent.
            Stays(Merge, "kept", erase=lambda merges: merges.update(trail=None)),
            Stays(Merge, "duplicate", erase=lambda merges: merges.update(trail=None)),
            Moves(RosterRequest, "player", one_per=("league",), disposable=True, erase=delete),
            # Earlier duplicates follow, so that an old id is always one step from its player.
            Moves(Player, "merged_into", erase=keep),
        )
