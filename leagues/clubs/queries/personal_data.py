"""A member's part in their clubs, for the download of their data."""

from django.db.models import Q, QuerySet

from leagues.clubs.models import Ballot, HallEntry, Payment, Reply, Share, Term
from leagues.models import League, Player
from pubpoker.shared.exports import Cell, Table
from pubpoker.shared.phrases import money


def club_table(player: Player, leagues: QuerySet[League], **_: object) -> Table:
    """Ballots are secret, so it says only whether they voted in those that are over."""
    entries = player.roster_entries.filter(league__in=leagues)
    own = Q(entry__in=entries)
    rows: list[tuple[Cell, ...]] = [
        *(
            (each.fixture.date, "Reply", each.get_answer_display())
            for each in Reply.objects.filter(own).select_related("fixture")
        ),
        *(
            (each.vote.asked_on, "Voted" if each.voted else "Did not vote", str(each.vote))
            for each in Ballot.objects.filter(own, vote__closed_at__isnull=False).select_related(
                "vote__fixture"
            )
        ),
        *(
            (each.cost.night.played_on, "Food", money(each.pence))
            for each in Share.objects.filter(own).select_related("cost__night")
        ),
        *(
            (each.night.played_on, label, money(each.pence))
            for label, side in (("Paid", Q(payer__in=entries)), ("Was paid", Q(payee__in=entries)))
            for each in Payment.objects.filter(side).select_related("night")
        ),
        *((None, "Hall of Fame", str(each)) for each in HallEntry.objects.filter(own)),
        *((each.began_on, "Organisation", None) for each in Term.objects.filter(own)),
    ]
    return Table("Club", ["Date", "What", "Detail"], rows)
