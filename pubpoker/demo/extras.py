"""An example of each smaller feature, added once the leagues exist."""

from collections.abc import Sequence
from functools import partial
from random import Random

from django.utils import timezone

from finals.services.planning import add_manager
from leagues.access import organised_by
from leagues.conduct import services as conduct
from leagues.following.services import follow
from leagues.identity.services import roster_requests
from leagues.identity.services.aliases import add_alias
from leagues.identity.services.merges import mark_distinct
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.rules.actions import Knockout, Out, Timing
from leagues.live.rules.clock import Press
from leagues.live.services.drawing import start_tournament
from leagues.live.services.playing import act
from leagues.models import Player, Region, Season, Week
from leagues.office.services import announcements
from leagues.player_links import claim_token
from leagues.privacy.services import claims
from leagues.queries.players import unavailable
from leagues.rules.weeks import DAY, WEEK, monday_of
from leagues.services import league_admin, roster
from leagues.services.organisers import add_organiser
from leagues.standins.services import invite_stand_in
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for, send_invitation
from pubpoker.branding.services import change_brand
from pubpoker.demo.accounts import DOMAIN, MANAGER_ID, DemoAccounts
from pubpoker.demo.simulation import DemoPub, at
from pubpoker.outbox.models import Mail
from scoring import house
from scoring.scheme import Feature

ENTRANTS = 14
KNOCKOUTS = 3


def introduce_company(accounts: DemoAccounts) -> None:
    about = "Poker in a pub near you, every week. Play for points, and win a seat at the finals."
    change_brand(actor=accounts.office, about=about, contact=f"hello@{DOMAIN}")


def add_office_examples(accounts: DemoAccounts, pub: DemoPub) -> None:
    """A warning, a suspension, a claimed page, a roster request, a stand-in and news."""
    today = timezone.localdate()
    warned, suspended = (each.player for each in pub.crowd.occasionals[-2:])
    record = partial(conduct.record_sanction, pub.league, actor=pub.organiser)
    record(warned, kind="warning", grounds="Kept acting out of turn, after being asked to stop.")
    record(suspended, kind="suspension", grounds="Abused the dealer.", ends_on=today + 2 * WEEK)

    regular, account = pub.crowd.regulars[1].player, account_for(f"player@{DOMAIN}")
    claims.claim_page(claim_token(claims.make_claim_link(regular, actor=pub.organiser)), account)
    roster.change_player(regular, actor=account, wants_results=True)
    follow(accounts.organiser, pub.league.pk, pub.crowd.regulars[0].player.pk)
    host = account_for(f"garage@{DOMAIN}")
    club = league_admin.add_league(
        actor=accounts.office, name="Garage Game", rules=house.SCHEME.key
    )
    add_organiser(club, host.email, actor=accounts.office)
    roster_requests.ask_for_player(club, regular, actor=host)

    if pub.league.seasons.filter(starts_on__lte=today, ends_on__gte=today).exists():
        invite_stand_in(pub.league, actor=pub.organiser, name="Jo", night=today)

    with at(today - 2 * DAY, 10):
        announcements.announce(
            actor=accounts.office,
            subject="Seats at the regionals",
            text="Please remind your qualifiers to answer, so that the reserves hear in good time.",
        )


def add_regional_manager(office: User, pub: DemoPub) -> None:
    user = User.objects.create_user(f"region@{DOMAIN}", id=MANAGER_ID, name="Priya Nair")
    add_manager(Region.objects.get(venues__leagues=pub.league), user.email, actor=office)


def add_duplicate(pubs: Sequence[DemoPub]) -> None:
    """A regular tries another pub, and is added there as someone new."""
    regular, elsewhere = pubs[0].crowd.regulars[2].player, pubs[-1]
    if elsewhere.league.venue_id != pubs[0].league.venue_id:
        [twin] = roster.add_newcomers(elsewhere.league, [regular.name], actor=elsewhere.organiser)
        Player.objects.filter(pk__in=[regular.pk, twin.pk]).update(phone="07700 900123")


def add_failed_mail() -> None:
    user = account_for(f"mistyped@{DOMAIN}")
    send_invitation(user, "let_in", actor=None)
    Mail.objects.filter(to=user.email).update(
        state=Mail.State.FAILED, attempts=1, failure="550 5.1.1 No such user"
    )


def add_namesakes(main: DemoPub) -> None:
    """A nickname, and two players with one name."""
    nicknamed = main.crowd.regulars[0].player
    entry = main.league.roster.get(player=nicknamed)
    add_alias(entry, f"Big {nicknamed.name[:3]}", actor=main.organiser)

    original = main.crowd.occasionals[-1].player
    [namesake] = roster.add_newcomers(main.league, [original.name], actor=main.organiser)
    for player, note in ((original, "senior"), (namesake, "junior")):
        roster.set_note(main.league.roster.get(player=player), note, actor=main.organiser)
    mark_distinct(original, namesake, actor=main.organiser)


def start_live_game(accounts: DemoAccounts, random: Random) -> Season:
    """At a pub of the organiser's that still owes this week's game, if there is one."""
    seasons = Season.objects.filter(league__in=organised_by(accounts.organiser))
    today = timezone.localdate()
    running = seasons.filter(starts_on__lte=today, ends_on__gte=today).order_by("league__name")
    owed = running.filter(weeks__starts_on=monday_of(today), weeks__outcome=Week.Outcome.PENDING)
    season = owed.first() or next(each for each in running if _takes_any_day(each))
    competition, barred = SeasonAdapter(season), unavailable(season.league, season.today)
    free = [each.id for each in competition.candidates(accounts.organiser) if each.id not in barred]
    players = random.sample(free, min(ENTRANTS, len(free)))
    tournament = start_tournament(competition, players, actor=accounts.organiser).tournament
    for press in (Press.NEXT, Press.NEXT, Press.START):
        act(tournament, Timing(press), actor=accounts.organiser)
    for _ in range(KNOCKOUTS):
        knockout = Knockout((Out(players.pop(), random.choice(players)),))
        act(tournament, knockout, actor=accounts.organiser)
    return season


def _takes_any_day(season: Season) -> bool:
    return not season.book.features & {Feature.WEEKS, Feature.NIGHTS, Feature.MOVES}
