"""An erasure reaches all that names the player, and nothing else."""

import pytest
from django.apps import apps
from django.urls import reverse

from finals.models import FinalDraft
from finals.services import drafts as final_drafts
from leagues.identity.services.aliases import add_alias
from leagues.models import Draft, Player
from leagues.models.imports import Import
from leagues.office.services import announcements
from leagues.player_links import claim_token
from leagues.privacy.services import claims
from leagues.privacy.services.erasure import erase_player
from leagues.rules.mentions import Mentions
from leagues.services import calendar, reports, roster
from leagues.sheets.proposal import Proposal
from leagues.transfer.services.preparing import start_import
from pubpoker.accounts.services import account_for
from pubpoker.audit.models import AuditEntry
from tests.build import MONDAY, add_players
from tests.finals.services.circuit import Circuit
from tests.leagues.sheets.test_workbooks import xlsx
from tests.leagues.steps import draft_of, fresh, tuesday, typed
from tests.leagues.transfer.files import rows, upload, weekly


@pytest.fixture
def ada(players):
    return players[0]


@pytest.fixture
def swan(other_league, outsider, office, ada):
    """A season of another pub, where Ada also plays."""
    roster.put_on_roster(other_league, ada, actor=office)
    return calendar.start_season(other_league, actor=office, starts_on=MONDAY)


def call(player, league, alias, actor):
    add_alias(league.roster.get(player=player), alias, actor=actor)


@pytest.mark.parametrize(
    ("entry", "found"),
    [
        ("3. ANN  LÉE 300", True),
        ("Lee", False),
        ("Mary Ann Lee", False),
        ("Mary Ann Lee beat Ann Lee", True),
        ("2. May", True),
        ("May Jones", False),
        ("Played in May", False),
    ],
)
def test_what_counts_as_a_mention(entry, found):
    ann = Mentions(frozenset({"Ann Lee", "May"}), others=frozenset({"Mary Ann Lee"}))
    assert ann.found_in([entry]) == found


def test_only_drafts_that_name_them_are_deleted(season, swan, league, ada, owner, outsider, clock):
    clock("2027-01-27 23:00")
    call(ada, league, "Quilly", owner)
    for number, name in enumerate(("ada quill", "Quilly"), 1):
        draft_of(season, owner, typed(name, "Bo", played_on=tuesday(number)))
    kept = {
        draft_of(season, owner, typed("Quilly Smith", "Bo", played_on=tuesday(3))),
        draft_of(swan, outsider, typed("Quilly", "Di")),
    }
    draft_of(swan, outsider, typed("Ada Quill", "Di", played_on=tuesday(2)))
    erase_player(ada, actor=owner)
    assert set(Draft.objects.all()) == kept


def test_only_imports_that_name_them_are_deleted_wherever_the_name_is(league, ada, owner):
    kept = upload(league, owner, rows(weekly(1, names=["Xan Yu", "Zoe Wu"])))
    results = [
        ["Date", "Place", "Player"],
        ["2026-01-06", 1, "Xan Yu"],
        ["2026-01-06", 2, "Zoe Wu"],
    ]
    workbook = xlsx(Results=results, Contacts=[["First", "Last"], ["Ada", "Quill"]])
    start_import(league, [("old.xlsx", workbook)], actor=owner)
    erase_player(ada, actor=owner)
    assert list(Import.objects.all()) == [kept]


def test_only_a_finals_drafts_that_name_them_are_deleted(office, owner, clock):
    clock("2027-04-01 12:00")
    circuit = Circuit(office)
    circuit.pub("Ada Bo Cy Di")
    circuit.award()
    final = circuit.offer("Bo").final
    for author, names in ((office, ("Ada", "Cy")), (owner, ("Ada", "Bo"))):
        proposal = Proposal((typed(*names),))
        final_drafts.save_draft(final, proposal, actor=author, way=Draft.Way.PASTE, version=0)
    noted = AuditEntry.objects.create(
        subjects={"final": ["finals.final", final.pk]}, reason="Bo left"
    )
    erase_player(Player.objects.get(name="Bo"), actor=owner)
    assert FinalDraft.objects.get().author == office
    assert fresh(noted).reason == "… left"


@pytest.mark.parametrize("disguise", ["alias", "name", "phone"])
def test_an_organiser_cannot_edit_head_offices_words(league, ada, owner, office, disguise):
    news = announcements.announce(actor=office, subject="Las Vegas", text="Las Vegas is on")
    noted = AuditEntry.objects.create(reason="For Las Vegas")
    if disguise == "alias":
        call(ada, league, "Las Vegas", owner)
    else:
        roster.change_player(ada, actor=owner, **{disguise: "Las Vegas"})
    erase_player(ada, actor=owner)
    assert (fresh(news).text, fresh(noted).reason) == ("Las Vegas is on", "For Las Vegas")


def test_an_alias_reaches_only_its_own_league(season, swan, league, ada, owner, office):
    call(ada, league, "Las Vegas", owner)
    add_players(league, owner, ["Ada Quill Junior"])
    text = "Las Vegas, Ada Quill, Ada Quill Junior"
    news = announcements.announce(actor=office, subject="Winners", text="Las Vegas, Ada Quill")
    for each in (season, swan):
        reports.report_mistake(each, address=each.pk, message=text, contact="")
    erase_player(ada, actor=office)
    assert season.reports.get().message == "…, …, Ada Quill Junior"
    assert swan.reports.get().message.startswith("Las Vegas, …")
    assert fresh(news).text == "Las Vegas, …"


def test_head_office_is_shown_an_announcement_that_may_name_them(
    season, ada, owner, office, browse
):
    news = announcements.announce(actor=office, subject="Winners", text="Well done, Ada Quill!")
    erase_player(ada, actor=owner)
    take_down = reverse("take-down-announcement", args=[news.pk])
    assert take_down in browse(office).get(reverse("board")).text
    announcements.take_down(news, actor=office)
    assert take_down not in browse(office).get(reverse("board")).text


@pytest.mark.parametrize("handed_back", [False, True])
def test_the_address_that_claimed_the_page_goes(season, ada, owner, office, handed_back):
    token = claim_token(claims.make_claim_link(ada, actor=owner))
    claims.claim_page(token, account_for("aq@example.com"))
    reports.report_mistake(season, address="x", message="Wrong", contact="AQ@example.com")
    if handed_back:
        claims.release_page(ada, actor=office)
    erase_player(ada, actor=office)
    stored = str([list(each._base_manager.values()) for each in apps.get_models()])
    assert "aq@example" not in stored.lower()
