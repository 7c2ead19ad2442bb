from secrets import token_hex

from django.apps.registry import Apps
from django.db import migrations, models


def reopen_unproved_claims(apps: Apps, schema_editor: object) -> None:
    """Those made by typing an address, whose owner has never signed in."""
    mail = apps.get_model("outbox", "Mail").objects.filter(template="player_claimed")
    players = apps.get_model("leagues", "Player").objects.filter(account__last_login=None)
    for context in mail.values_list("context", flat=True):
        if not (player := players.filter(pk=context["player"], account=context["user"]).first()):
            continue
        player.claim_email, player.claim_salt = player.account.email, token_hex(16)
        player.account = None
        player.save(update_fields=["account", "claim_email", "claim_salt"])


class Migration(migrations.Migration):
    dependencies = [
        ("outbox", "0001_initial"),
        ("leagues", "0002_reports_stay_on_the_board"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="claim_email",
            field=models.EmailField(
                blank=True,
                help_text="Given by someone who is claiming it, and not proved yet.",
                max_length=254,
            ),
        ),
        migrations.RunPython(reopen_unproved_claims, migrations.RunPython.noop),
    ]
