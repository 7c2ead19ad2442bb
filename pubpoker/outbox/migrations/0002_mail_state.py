from django.apps.registry import Apps
from django.db import migrations, models


def fill_states(apps: Apps, schema_editor: object) -> None:
    mail = apps.get_model("outbox", "Mail").objects
    mail.exclude(sent_at=None).update(state="sent")
    mail.filter(sent_at=None, attempts__gte=35).update(
        state="failed", failure="It was tried for a week."
    )


class Migration(migrations.Migration):
    dependencies = [("outbox", "0001_initial")]

    operations = [
        migrations.RemoveIndex(model_name="mail", name="mail_waiting"),
        migrations.AddField(
            model_name="mail",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("sent", "Sent"),
                    ("printed", "Printed in the log, for want of a mail server"),
                    ("failed", "Refused for good, or tried for a week"),
                    ("dropped", "No longer due, or dismissed by head office"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="mail",
            name="failure",
            field=models.CharField(
                blank=True, help_text="Why the last try failed.", max_length=300
            ),
        ),
        migrations.AddIndex(
            model_name="mail",
            index=models.Index(fields=["state", "next_try_at"], name="mail_by_state"),
        ),
        migrations.RunPython(fill_states, migrations.RunPython.noop),
    ]
