from leagues.office.services.places import add_region
from leagues.services import league_admin
from pubpoker.accounts.credentials import issue_token
from pubpoker.audit.queries import audit_lines, trail
from tests.leagues.steps import DEADLINE, SET_ASIDE, send
from tests.leagues.story import do_everything


def sentences(**filters):
    return [told.sentence for told in audit_lines(trail(**filters))]


def test_an_entry_reads_as_a_sentence_even_when_its_subject_has_gone(request):
    do_everything(request.getfixturevalue)
    assert {
        "changed the details of Otto Lund: name, phone",
        "marked The Crown as paused",
        "left the late result for week 6 (from Mon 8 Feb 2027) of The Crown unscored",
        "renamed a region (since deleted)",
        "voided week 4 (from Mon 25 Jan 2027) of The Crown, as its deadline passed",
        "granted the request to change the game of Tue 26 Jan 2027 in The Crown",
    } <= set(sentences())


def test_braces_in_a_name_stay_text(office):
    league_admin.delete_unused(add_region(actor=office, name="{kind}"), actor=office)
    assert sentences()[0] == "deleted the unused region {kind}"


def test_the_trail_narrows_to_a_league_an_override_or_a_word(
    season, players, other_league, office, clock
):
    clock(DEADLINE)
    send(season, players, office, override=SET_ASIDE)
    issue_token(office, actor=office)
    published = ["published the game of Tue 5 Jan 2027 in The Crown"]
    assert sentences(overrides=True) == sentences(search="FLOODED") == published
    assert sentences(scope=other_league.pk) == ["added the league The Swan"]
    assert sentences(search="api token") == ["made an API token for Olive Office"]
    assert len(sentences(search="owner@")) == 1
