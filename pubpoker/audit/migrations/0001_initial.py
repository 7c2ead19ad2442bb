import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("job", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("action", models.CharField(max_length=50)),
                (
                    "scope",
                    models.CharField(
                        blank=True,
                        help_text="The id of the league that it concerns.",
                        max_length=10,
                    ),
                ),
                ("subjects", models.JSONField(default=dict, help_text="Role → [model label, id].")),
                ("facts", models.JSONField(default=dict)),
                (
                    "overridden",
                    models.JSONField(
                        default=list, help_text="Codes of the rules that were set aside."
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                (
                    "actor",
                    models.ForeignKey(
                        help_text="Empty for a job or the command line.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "audit entries",
                "ordering": ["-at", "-id"],
                "indexes": [
                    models.Index(fields=["-at"], name="audit_audit_at_20e724_idx"),
                    models.Index(fields=["scope", "-at"], name="audit_audit_scope_178768_idx"),
                ],
            },
        ),
    ]
