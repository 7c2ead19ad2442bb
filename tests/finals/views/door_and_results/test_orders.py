import json
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from finals.models import Final, FinalDraft, Manager, Offer, Seat
from finals.services import drafts, planning
from finals.services.answers import set_checked_in
from finals.services.regional_results import enter_order
from finals.services.withdrawals import withdraw_result
from leagues.entry.services.base import answer_questions
from leagues.models import ClosedDraft, Player
from leagues.office.services.places import add_region
from tests.finals.build import holders, offer_to
from tests.leagues.entry.test_reading import send
from tests.leagues.steps import refused
from tests.pages import codes_of, text_of


def entry_page(final):
    return reverse("enter-final", args=[final.pk])


def as_opened(final):
    """What an entry page that is opened now says of the draft."""
    return {"replaces": "".join(draft.fingerprint for draft in final.drafts.all()[:1])}


def paste(client, final, *names, **fields):
    sent = {"text": "\n".join(names), **as_opened(final), **fields}
    return client.post(f"{entry_page(final)}?way=paste", sent, follow=True)


def upload(client, final, text):
    file = SimpleUploadedFile("result.csv", text.encode())
    return client.post(
        f"{entry_page(final)}?way=upload", {"file": file, **as_opened(final)}, follow=True
    )


def submit(client, preview, **fields):
    sent = {"seen": preview.context["seen"], **fields}
    return client.post(preview.wsgi_request.get_full_path(), sent)


def finishers(final):
    return list(final.finishers.values_list("player__name", flat=True))


def test_a_tapped_order_shows_its_prizes_first_and_a_double_tap_publishes_once(
    desk, regional, november, field, office
):
    set_checked_in(offer_to(field["The Ship 2"], regional), True, actor=office)
    roster = desk.get(entry_page(regional)).context["tapping"]["roster"]
    assert len(roster) == 12
    assert [each["name"] for each in roster if each["regular"]] == ["The Ship 2"]

    order = ["The Fox 1", "The Hart 3", "The Crown 2"]
    taps = [{"place": place, "player": field[name].pk} for place, name in enumerate(order, 1)]
    preview = desk.post(entry_page(regional), {"order": json.dumps(taps)}, follow=True)
    page = text_of(preview)
    assert "The Fox 1 A seat at the November national 2 The Hart 3 £100 3 The Crown 2 £50" in page
    assert "Checked in, but not listed: The Ship 2." in page
    assert (finishers(regional), holders(november)) == ([], [])

    draft = FinalDraft.objects.get()
    assert {submit(desk, preview).url for _ in range(2)} == {regional.get_absolute_url()}
    drafts.publish_draft(draft, drafts.OrderOptions(), seen=preview.context["seen"])
    assert (finishers(regional), holders(november)) == (order, ["The Fox 1"])
    assert regional.versions.count() == 1


def test_one_game_is_picked_out_of_a_table_of_several(desk, regional):
    rows = [
        "1,1,The Hart 1",
        "1,2,The Hart 2",
        "2,1,The Fox 1",
        "2,2,The Hart 3",
        "2,3,The Crown 2",
    ]
    preview = upload(desk, regional, "\n".join(["Game,Place,Name", *rows]))
    assert codes_of(preview) == {"several_games"}
    preview = send(desk.get(preview.context["reading"]), {"first": "4"}, do="done")
    assert '"1 1 The Hart 1" was left out' in text_of(preview)
    submit(desk, preview)
    assert finishers(regional) == ["The Fox 1", "The Hart 3", "The Crown 2"]


def test_a_doubtful_file_is_a_question(desk, regional):
    page = upload(desk, regional, "Wer;Name;Platz\nx;The Fox 1;2\nx;The Hart 3;1")
    assert "One question" in text_of(page)
    preview = desk.post(page.context["here"], {"answer": "true"}, follow=True)
    assert [name for _, name, _ in preview.context["lines"]] == ["The Hart 3", "The Fox 1"]


def test_every_fault_of_a_file_is_given_at_once_with_its_row(desk, regional):
    rows = ["1,The Fox 1", "1,The Fox 2", "3,?", "4,Wanda Stranger", "5,The Fox 1", "7,The Hart 1"]
    preview = upload(desk, regional, "\n".join(["Place,Name", *rows]))
    errors = preview.context["review"].errors
    assert sorted((each.detail.split(":")[0], each.code) for each in errors) == [
        ("Row 3", "tie"),
        ("Row 4", "unnamed"),
        ("Row 5", "no_seat"),
        ("Row 6", "listed_twice"),
        ("Row 7", "gap_in_places"),
    ]
    assert codes_of(preview) >= {each.code for each in errors}
    assert "Wanda Stranger" in next(each.detail for each in errors if each.code == "no_seat")
    assert submit(desk, preview).status_code == 200
    assert finishers(regional) == []
    assert "4. Wanda Stranger" in text_of(desk.get(entry_page(regional), {"way": "paste"}))

    two_games = "Date,Place,Name\n2027-05-01,1,The Fox 1\n2027-05-15,1,The Fox 2"
    assert codes_of(upload(desk, regional, two_games)) == {"several_games"}
    for order in ("", "[", '[{"place": 1, "player": "aaaaaaaaaa"}]'):
        refused = desk.post(f"{entry_page(regional)}?way=tap", {"order": order}, follow=True)
        assert "notice error" in refused.text


def test_a_near_name_is_a_question_whose_answer_is_shown_before_publishing(desk, regional, field):
    Player.objects.filter(name="The Fox 1").update(name="Ada Quill")
    preview = paste(desk, regional, "Ada Quil", "the hart 1")
    assert "Who is “Ada Quil”? Ada Quill (The Fox)" in text_of(preview)
    assert "Choose one." in text_of(submit(desk, preview))
    assert codes_of(submit(desk, preview, **{"who:ada quil": "new"})) == {"no_seat"}

    answer = {"who:ada quil": field["The Fox 1"].pk}
    answered = submit(desk, preview, **answer)
    assert "offered to Ada Quill" in text_of(answered)
    assert finishers(regional) == []
    submit(desk, answered, **answer)
    assert finishers(regional) == ["Ada Quill", "The Hart 1"]


def test_a_draft_that_another_tab_replaced_is_shown_again_and_can_be_thrown_away(desk, regional):
    first = paste(desk, regional, "The Fox 1", "The Fox 2")
    paste(desk, regional, "The Hart 1", "The Hart 2")
    assert "stale_version" in codes_of(submit(desk, first))
    desk.post(reverse("discard-final-draft", args=[regional.pk, FinalDraft.objects.get().pk]))
    gone = submit(desk, first)
    assert (gone.status_code, entry_page(regional) in gone.text) == (410, True)
    assert ClosedDraft.Fate.THROWN_AWAY.label in text_of(gone)
    assert finishers(regional) == []


def test_an_order_can_be_said_to_name_everyone_who_played(desk, regional):
    preview = paste(desk, regional, "The Fox 1", "The Fox 2")
    assert codes_of(preview) == {"order_too_short"}
    assert 'href="?complete=yes"' in preview.text
    complete = desk.get(preview.wsgi_request.path, {"complete": "yes"})
    assert (complete.context["effects"].complete, codes_of(complete)) == (True, set())
    assert 'href="?complete=no"' in complete.text
    submit(desk, complete)
    assert Final.objects.get(pk=regional.pk).order_complete


def test_a_correction_starts_from_the_result_needs_a_reason_and_hears_of_a_rival(
    desk, regional, field, office
):
    first, second, third = (field[f"The Fox {number}"].pk for number in (1, 2, 3))
    enter_order(regional, [first, second], actor=office)
    start = desk.get(entry_page(regional), {"way": "paste"}).context["form"]
    assert (start["text"].value(), start["version"].value()) == ("1. The Fox 1\n2. The Fox 2", 1)

    mine = ["The Fox 1", "The Fox 2", "The Hart 1"]
    preview = paste(desk, regional, *mine, version=1)
    assert "reason" in submit(desk, preview).context["form"].errors
    enter_order(regional, [first, second, third], actor=office, version=1, reason="More of it")
    overtaken = submit(desk, preview, reason="Third place")
    assert codes_of(overtaken) == {"stale_version"}
    assert f'href="{entry_page(regional)}?version=2"' in overtaken.text
    assert finishers(regional)[2] == "The Fox 3"

    assert desk.get(entry_page(regional)).context["form"]["version"].value() == 1
    resumed = desk.get(entry_page(regional), {"version": 2}).context["form"]
    assert (resumed["text"].value(), resumed["version"].value()) == ("\n".join(mine), 2)
    submit(desk, paste(desk, regional, *mine, version=2), reason="Third place")
    assert finishers(regional) == mine
    assert regional.versions.last().reason == "Third place"


def test_only_head_office_can_settle_a_regional_ahead_of_an_earlier_one(
    desk, regional, november, spring, field, league, office, outsider
):
    south = add_region(actor=office, name="South")
    earlier = planning.plan_regional(
        actor=office, region=south, round_=spring, national=november, held_on=date(2027, 5, 8)
    )
    seat = Seat.objects.create(final=earlier)
    Offer.objects.create(seat=seat, final=earlier, player=field["The Fox 1"], league=league)
    Manager.objects.create(user=outsider, final=regional)

    def set_aside(user):
        desk.force_login(user)
        preview = paste(desk, regional, "The Fox 1", "The Fox 2")
        assert [each.code for each in preview.context["review"].errors] == ["earlier_regional"]
        assert ("?aside=earlier_regional" in preview.text) == user.is_head_office
        return desk.get(preview.wsgi_request.path, {"aside": "earlier_regional"})

    submit(desk, set_aside(outsider), reason="Snow")
    overriding = set_aside(office)
    submit(desk, overriding)
    assert finishers(regional) == []
    submit(desk, overriding, reason="Snow")
    assert regional.versions.get().reason == "Snow"


def test_a_page_opened_before_a_draft_was_made_asks_before_it_replaces_it(desk, regional, field):
    paste(desk, regional, "The Fox 1", "The Hart 1")
    taps = json.dumps([{"place": 1, "player": field["The Ship 1"].pk}])
    asked = desk.post(f"{entry_page(regional)}?way=tap", {"order": taps, "replaces": ""})
    assert codes_of(asked) == {"other_draft"}
    assert FinalDraft.objects.get().text == "The Fox 1\nThe Hart 1"
    assert [each["player"] for each in asked.context["tapping"]["order"]] == [
        field["The Ship 1"].pk
    ]

    again = {"order": taps, "replaces": asked.context["replaces"]}
    assert "The Ship 1" in text_of(desk.post(f"{entry_page(regional)}?way=tap", again, follow=True))
    assert FinalDraft.objects.get().way == "tap"


def test_a_draft_that_is_gone_says_what_became_of_it(desk, regional, office):
    def fate(preview):
        return text_of(desk.get(preview.wsgi_request.path, follow=True))

    dropped = paste(desk, regional, "The Hart 1")
    draft = FinalDraft.objects.get()
    FinalDraft.objects.get().delete()
    with refused("draft_gone"):
        drafts.publish_draft(draft, drafts.OrderOptions(), seen=dropped.context["seen"])
    published = paste(desk, regional, "The Fox 1")
    submit(desk, published)
    assert ClosedDraft.Fate.THROWN_AWAY.label in fate(dropped)
    assert "This draft was published on Sat 15 May 2027." in fate(published)
    withdraw_result(regional, actor=office, version=1, reason="Too soon")
    assert "The result has since been taken back" in fate(published)


def test_an_answer_from_another_tab_stops_a_draft_from_being_published(desk, regional, field):
    Player.objects.filter(name="The Fox 1").update(name="Ada Quill")
    paste(desk, regional, "Ada Quil", "The Hart 1")
    previewed = FinalDraft.objects.get()
    answer_questions(FinalDraft.objects.get(), {"ada quil": field["The Fox 1"].pk})
    with refused("stale_version"):
        drafts.publish_draft(previewed, drafts.OrderOptions(), seen=previewed.fingerprint)
