"""A championship of a company's own never borrows the book's words."""

import re
from datetime import date
from html import unescape

import pytest
from django.urls import reverse

from finals.access import offer_link
from finals.live import adapter_for
from finals.models import Championship, Final, Offer
from finals.services import answers, overrides, planning
from finals.services.sweep import sweep_offers
from leagues.live.adapters.base import PublishOptions
from leagues.live.services.closing import publish_tournament
from leagues.live.services.drawing import start_tournament
from leagues.models import Company, Player
from pubpoker.outbox.delivery import deliver_waiting
from tests.build import override
from tests.finals.build import finished_pub, offer_to
from tests.finals.stages import finish_national, play, words
from tests.finals.views.office.steps import follow, submit, values_on
from tests.leagues.live.tables import play_out

THE_BOOKS = r"(?i:november|vegas|£800|80000)|\bMay\b"
FOLLOWED = re.compile(
    r'href="(/(?:championships|finals|seat|qualifiers|office/(?:finals|offers))/[^"#]*)'
)
OF_THE_FINALS = """championships/ nationals/ regionals/ championships/{championship}/
    nationals/{national}/result/ nationals/{national}/seats/ nationals/{national}/offers/
    regionals/{regional}/result/ regionals/{regional}/seats/"""


def crawl(client, starts):
    """The text at each address, and at each of the finals' pages that those lead to."""
    found, waiting = {}, set(starts)
    while waiting:
        response = client.get(address := waiting.pop(), follow=True)
        assert response.status_code in (200, 409), address
        found[address] = unescape(response.getvalue().decode())
        links = {each for each in FOLLOWED.findall(found[address]) if not each.endswith("xlsx")}
        # The nationals' seats, which are among the starts, stand for the rest.
        waiting |= {each for each in links if "/seats/" not in each} - found.keys()
        waiting -= {reverse("plan-by-the-book")}
    return found


def saying(pattern, texts):
    return {where: found[0] for where, text in texts.items() if (found := re.search(pattern, text))}


@pytest.fixture
def masters(browse, office, region, spring, clock):
    """Planned on head office's pages. The Crown 1 has won a seat, and carried it to the last."""
    clock("2027-04-01 12:00")
    plan = submit(browse(office).get(reverse("office-finals")), name="Northern Masters")
    for name, fields in {
        "The Grand Final": {"held_on": "2027-10-16"},
        "The Summer Open": {"held_on": "2027-07-17", "carries_over": "on"},
    }.items():
        plan = submit(follow(plan, "Add a national"), name=name, start_time="12:00", **fields)
    first, last = plan.context["nationals"]
    regional = planning.plan_regional(
        actor=office, region=region, round_=spring, national=first, held_on=date(2027, 4, 17)
    )
    pubs = [
        finished_pub(f"The {name}", region, office) for name in ("Crown", "Fox", "Hart", "Ship")
    ]
    Player.objects.filter(name="The Crown 1").update(email="crown@example.com")
    play(regional, pubs, office)
    winner, other = pubs[0].players[:2]
    answers.carry_offer(offer_to(winner, first), actor=office)
    for national in (first, last):
        overrides.add_seat(national, other, actor=office, override=override("no_seat"))
    return plan, pubs[0]


def everything(pub, office, browse, mailoutbox):
    national, regional = (
        Final.objects.get(name="The Grand Final"),
        Final.objects.get(kind="regional"),
    )
    ids = {
        "championship": national.championship_id,
        "national": national.pk,
        "regional": regional.pk,
    }
    seated = Offer.objects.filter(round=None)
    starts = [
        *map(reverse, ("home", "board", "audit", "champions", "championships", "office-finals")),
        *(reverse(name, args=[pub.season.pk]) for name in ("season", "season-calendar", "through")),
        reverse("qualifiers", args=[pub.season.league_id]),
        reverse("player", args=[pub.players[0].pk]),
        *(reverse("manage-seat", args=[each.final_id, each.seat_id]) for each in seated),
        *map(offer_link, seated),
        *(f"/api/v1/{each}".format_map(ids) for each in OF_THE_FINALS.split()),
    ]
    sweep_offers()
    deliver_waiting()
    mail = {f"mail {n}": f"{each.subject} {each.body}" for n, each in enumerate(mailoutbox)}
    return crawl(browse(office), starts) | mail


def test_with_no_trip_the_last_national_is_played_live_and_names_the_champion(
    masters, office, owner, browse, as_office, mailoutbox
):
    _, pub = masters
    last, (winner, other) = Final.objects.get(name="The Grand Final"), pub.players[:2]
    game = start_tournament(adapter_for(last), [winner.pk, other.pk], actor=office).tournament
    game = play_out(game, office)
    champion = game.play.order[0].player
    preview = browse(office).post(reverse("preview-tournament", args=[game.pk]), follow=True)
    publish_tournament(game, PublishOptions(), actor=office)
    name = Player.objects.get(pk=champion).name
    assert f"{name} is named champion" in words(preview)

    texts = everything(pub, office, browse, mailoutbox) | crawl(browse(), [game.tv_path])
    texts["preview"] = preview.text
    # "holidays" in quotes is a field's name, which nobody reads.
    assert saying(f'{THE_BOOKS}|(?i:holiday(?!s"))', texts) == {}
    assert len(texts) > 50
    for page in (last, last.championship):
        assert f"Champion {name}" in words(browse().get(page.get_absolute_url()))
    assert "Champion" in words(browse().get(reverse("player", args=[champion])))
    assert f"{name} is the champion: The Grand Final" in [each.subject for each in mailoutbox]

    result = f"nationals/{last.pk}/result/"
    order = as_office.get(result)["order"][::-1]
    corrected = as_office.put(result, order=order, version=1, reason="The wrong way round")
    assert corrected["champion"] == Player.objects.get(pk=order[0]).name != name
    assert as_office.column("championships/", "champion") == [corrected["champion"]]
    as_office.get(f"championships/{last.championship_id}/vegas/", 404)


@pytest.mark.variant
def test_a_trip_of_its_own_has_its_own_place_age_and_cash(request, office, browse, mailoutbox):
    Company.objects.create(currency="EUR")
    plan, pub = request.getfixturevalue("masters")
    page = follow(plan, "Add a trip")
    trip = {"trip_place": "Dublin", "trip_starts_on": "2028-01-07", "trip_ends_on": "2028-01-09"}
    submit(page, **values_on(page) | trip | {"holidays": 2, "cash_pence": "250"})
    first, last = Championship.objects.get().nationals
    winner, other = pub.players[:2]
    finish_national(first, {other: 1000}, office)
    finish_national(last, {winner: 3000, other: 1000}, office)

    texts = everything(pub, office, browse, mailoutbox)
    # The API has one key for the age limit, wherever the trip goes.
    texts = {where: text.replace('"vegas_age"', "") for where, text in texts.items()}
    assert saying(THE_BOOKS, texts) == {}
    assert "€250 to" in texts[reverse("trip", args=[first.championship_id])]
    assert "Dublin: Northern Masters" in texts[reverse("season-calendar", args=[pub.season.pk])]
