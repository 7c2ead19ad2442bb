import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_claim_email"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="alias",
            name="answered_for",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.game",
            ),
        ),
        migrations.AddField(
            model_name="alias",
            name="is_answer",
            field=models.BooleanField(
                default=False,
                help_text="Remembered from a question about a result, not added by hand.",
            ),
        ),
        migrations.AddField(
            model_name="rosterentry",
            name="came_with_result",
            field=models.BooleanField(
                default=False,
                help_text="Added by a result, and removed if no result has them any more.",
            ),
        ),
        migrations.CreateModel(
            name="ClosedDraft",
            fields=[
                (
                    "id",
                    models.CharField(
                        help_text="The draft's.", max_length=10, primary_key=True, serialize=False
                    ),
                ),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            (
                                "thrown_away",
                                "This draft was thrown away. Nothing in it was published.",
                            ),
                            ("published", "This draft was published."),
                            (
                                "overtaken",
                                "You published another draft of this game, which replaced this.",
                            ),
                            (
                                "expired",
                                "This draft was left unpublished for too long, and was cleared.",
                            ),
                            (
                                "erasure",
                                "This draft was deleted when one of the league's players was erased.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "result_path",
                    models.CharField(blank=True, help_text="What was published.", max_length=100),
                ),
                ("closed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="closed_drafts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
    ]
