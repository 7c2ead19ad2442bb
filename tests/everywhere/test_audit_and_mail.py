"""Every audit action and kind of mail. A new one fails here until an inventory causes it."""

from django.conf import settings

from leagues.models import Draft, GameVersion, Player
from pubpoker.audit.models import AuditEntry
from pubpoker.audit.queries import audit_lines, trail
from pubpoker.audit.services import Action
from pubpoker.config.folders import bundled
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.models import Mail
from tests.inventory import for_each_inventory, inventories


def mail_templates():
    """Without the parts that other templates include."""
    texts = {path.stem: path.read_text() for path in (bundled("templates") / "mail").glob("*.txt")}
    return {name for name in texts if not any(f"/{name}.txt" in text for text in texts.values())}


def claimed(names, kind):
    """The inventory of each name: that with the longest prefix of it, or None."""
    by_prefix = {
        prefix: inventory
        for inventory in inventories(kind)
        for prefix in getattr(inventory, kind).split()
    }
    return {
        name: by_prefix.get(max(filter(name.startswith, by_prefix), key=len, default=""))
        for name in names
    }


def owed_by(inventory, names, kind):
    return {
        name for name, its_inventory in claimed(names, kind).items() if its_inventory is inventory
    }


def test_every_action_and_mail_is_in_an_inventory():
    assert owed_by(None, Action.known, "ACTIONS") == set()
    assert owed_by(None, mail_templates(), "MAILS") == set()


@for_each_inventory("act")
def test_each_action_reads_as_a_sentence_and_each_mail_sent_with_no_name_stored(
    inventory, db, request, mailoutbox, django_assert_max_num_queries
):
    inventory.act(request.getfixturevalue)
    entries = list(trail())
    assert owed_by(inventory, Action.known, "ACTIONS") - {each.action for each in entries} == set()
    with django_assert_max_num_queries(len({k for e in entries for k, _ in e.subjects.values()})):
        assert all(each.sentence for each in audit_lines(entries))

    queued = set(Mail.objects.values_list("template", flat=True))
    assert owed_by(inventory, mail_templates(), "MAILS") - queued == set()
    deliver_waiting()
    assert len(mailoutbox) >= Mail.objects.count()
    assert all(f"\n{settings.SITE_URL}/" in letter.body for letter in mailoutbox)

    stored = str([list(each.objects.values()) for each in (AuditEntry, GameVersion, Mail, Draft)])
    details = {each for row in Player.objects.values_list("name", "phone") for each in row if each}
    assert [each for each in details if each in stored] == []
