from django.urls import reverse

from finals.models import Final, Offer
from finals.services import answers, drafts
from finals.services.regional_results import enter_order
from leagues.models import Player, Season
from leagues.sheets.proposal import ReadOptions
from tests.access import EVERYONE, OFFICE, ORGANISERS, SECRET
from tests.build import add_players, pub_league
from tests.finals.api import routes
from tests.finals.api.world import SUMMER, build_finals_world, reorder
from tests.finals.build import Pub, finished_pub

AUDIENCES = [
    (EVERYONE, "championships championship final export-final answer-offer"),
    (ORGANISERS, "qualifiers replace-offer-link answer-for-player"),
    (
        OFFICE,
        "plan-by-the-book add-national edit-trip remove-trip "
        "office-finals answers-for-players plan-championship edit-championship "
        "edit-championship-numbers delete-championship remove-manager manage-final edit-final "
        "delete-final manage-seat add-seat give-seat restore-offer swap-offer-back withdraw-offer "
        "award-regional award-regionals award-anyway close-list reopen-list record-draw "
        "choose-seat move-seats-won keep-seats-won move-league-seats keep-league-seats trip "
        "trip-birth-date stays-home travels mark-paid door print-door export-door check-in "
        "enter-final preview-final final-draft-reading discard-final-draft withdraw-final-result",
    ),
]
NOT_OF_A_LEAGUE = (
    "championships championship championship?trip final final?played export-final answer-offer"
)
ROUTES = routes.ROUTES
MANAGERS_PAGES = ["office-finals"]
RUNNING_A_REGIONAL = """
    manage-final edit-final manage-seat award-regional close-list reopen-list record-draw
    choose-seat move-seats-won keep-seats-won move-league-seats keep-league-seats door print-door
    export-door enter-final preview-final final-draft-reading discard-final-draft
"""
OWN_REGION_PAGES = MANAGERS_POST = RUNNING_A_REGIONAL.split()
OWN_REGION_ROUTES = [each.line for each in routes.FOR_MANAGERS if " regionals/" in each.line]

# Each page's arguments, by their names in the world, and then any query.
ADDRESSES = """
    championships
    championship championship
    championship?trip finished
    final regional
    final?played played
    qualifiers league
    replace-offer-link offer
    answer-for-player offer decline
    office-finals
    answers-for-players
    plan-championship championship
    plan-championship?bare bare_championship
    plan-by-the-book
    add-national championship
    edit-trip championship
    remove-trip championship
    edit-championship championship
    edit-championship-numbers championship
    delete-championship spare_championship
    remove-manager manager
    manage-final regional
    edit-final regional
    delete-final spare_regional
    manage-seat regional passed_seat
    add-seat regional ?q=crown
    give-seat empty_seat ?player={unseated}
    restore-offer declined
    swap-offer-back declined
    withdraw-offer offer
    award-regional regional
    award-regionals round
    award-anyway round ?season={slow_season}
    close-list regional
    reopen-list regional
    record-draw regional level_season ?rank=3
    choose-seat regional twin_season twin
    move-seats-won played
    keep-seats-won played
    withdraw-final-result played
    move-league-seats regional season
    keep-league-seats regional season
    trip finished
    trip-birth-date finished player
    stays-home finished player
    travels finished player
    mark-paid finished player second_holiday
    door regional
    print-door regional
    export-door regional csv
    export-final played result csv
    check-in november offer
    enter-final regional
    enter-final?stacks november
    preview-final regional draft
    final-draft-reading regional draft
    discard-final-draft regional draft
"""


def ids(fixture):
    fixture("owner")
    return build_finals_world(*map(fixture, ("clock", "office", "region")))


def with_decisions_waiting(fixture):
    """A corrected table and result, a player level in two leagues, and a slow pub."""
    world, office, region = ids(fixture), fixture("office"), fixture("region")
    season, played = Season.objects.get(pk=world["season"]), Final.objects.get(pk=world["played"])
    enter_order(played, [world["rival"], world["player"]], actor=office, version=1, reason=SECRET)
    crown = Pub(season, [row.player for row in season.standings.order_by("rank")])
    reorder(crown, crown.players[::-1], office)

    [twin] = add_players(pub_league("The Hart", region, office), office, ["Ada Quill"])
    for name in ("The Hart", "The Ship"):
        players = [twin, *add_players(season.league, office, [f"{name}'s other"])]
        level = finished_pub(name, region, office, players=players, starts_on=SUMMER)
    namesake = add_players(season.league, office, ["The Crown 1"])
    finished_pub(
        "The Bell", region, office, players=[*namesake, crown.players[0]], starts_on=SUMMER
    )
    slow = finished_pub("The Plough", region, office, starts_on=SUMMER).season
    slow.weeks.filter(number=12).update(outcome="pending", settled_at=None)
    return world | {
        "twin": twin.pk,
        "twin_season": level.season.pk,
        "slow_season": slow.pk,
        "passed_seat": Offer.objects.get(pk=world["declined"]).seat_id,
    }


def pages(fixture):
    world = with_decisions_waiting(fixture)
    offer = Offer.objects.get(pk=world["offer"])
    answers.accept_offer(offer, actor=fixture("owner"))
    Player.objects.filter(pk=world["rival"]).update(born_on=None)
    regional, files = Final.objects.get(pk=world["regional"]), [("", b"The Crown 1\nThe Crown 2")]
    reading = drafts.reader_for(regional, fixture("office")).read(files, ReadOptions())
    world["draft"] = drafts.save_draft(
        regional,
        reading.proposal,
        reading=reading,
        actor=fixture("office"),
        way="paste",
        version=0,
    ).pk
    addresses = {"answer-offer": reverse("answer-offer", args=[world["token"]])}
    for name, *words in map(str.split, ADDRESSES.strip().splitlines()):
        query = words.pop().format_map(world) if words and words[-1].startswith("?") else ""
        arguments = [world.get(word, word) for word in words]
        addresses[name] = reverse(name.partition("?")[0], args=arguments) + query
    return addresses
