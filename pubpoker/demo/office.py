"""A suspension, a warning, an announcement, a claimed page, a roster request, and refused mail."""

from functools import partial

from django.utils import timezone

from leagues.conduct import services as conduct
from leagues.identity.services import roster_requests
from leagues.office.services import announcements
from leagues.player_links import claim_token
from leagues.privacy.services import claims
from leagues.rules.weeks import DAY, WEEK
from leagues.services import league_admin, roster
from leagues.services.organisers import add_organiser
from pubpoker.accounts.services import account_for, send_invitation
from pubpoker.demo.accounts import DOMAIN, Cast
from pubpoker.demo.clock import at
from pubpoker.demo.nights import Pub
from pubpoker.outbox.models import Mail
from scoring import house


def make_up(cast: Cast, pub: Pub) -> None:
    today = timezone.localdate()
    warned, suspended = (each.player for each in pub.crowd.occasionals[-2:])
    record = partial(conduct.record_sanction, pub.league, actor=pub.organiser)
    record(warned, kind="warning", grounds="Kept acting out of turn, after being asked to stop.")
    record(suspended, kind="suspension", grounds="Abused the dealer.", ends_on=today + 2 * WEEK)

    regular, account = pub.crowd.regulars[1].player, account_for(f"player@{DOMAIN}")
    claims.claim_page(claim_token(claims.make_claim_link(regular, actor=pub.organiser)), account)
    roster.change_player(regular, actor=account, wants_results=True)
    host = account_for(f"garage@{DOMAIN}")
    club = league_admin.add_league(actor=cast.office, name="Garage Game", rules=house.SCHEME.key)
    add_organiser(club, host.email, actor=cast.office)
    roster_requests.ask_for_player(club, regular, actor=host)

    with at(today - 2 * DAY, 10):
        announcements.announce(
            actor=cast.office,
            subject="Seats at the regionals",
            text="Please remind your qualifiers to answer, so that the reserves hear in good time.",
        )


def refuse_an_invitation() -> None:
    user = account_for(f"mistyped@{DOMAIN}")
    send_invitation(user, "let_in", actor=None)
    Mail.objects.filter(to=user.email).update(
        state=Mail.State.FAILED, attempts=1, failure="550 5.1.1 No such user"
    )
