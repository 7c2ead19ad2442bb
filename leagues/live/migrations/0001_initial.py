import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.live.models
import pubpoker.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LeagueStructure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.JSONField()),
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="structure",
                        to="leagues.league",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=pubpoker.ids.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "final",
                    models.CharField(
                        blank=True,
                        help_text="An id and no key, as the finals lie above.",
                        max_length=10,
                    ),
                ),
                ("played_on", models.DateField()),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="Counts a night's games.", null=True
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action_id",
                    models.CharField(blank=True, help_text="Of its draw.", max_length=100),
                ),
                (
                    "code",
                    models.CharField(
                        default=leagues.live.models.new_code,
                        help_text="In the TV's link. The next game's too.",
                        max_length=8,
                    ),
                ),
                (
                    "turn",
                    models.PositiveIntegerField(
                        default=1, help_text="The TV shows its code's highest."
                    ),
                ),
                ("state", models.JSONField()),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1, help_text="Raised when its screens change."
                    ),
                ),
                ("published_at", models.DateTimeField(null=True)),
                (
                    "draft",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournament",
                        to="leagues.draft",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to="leagues.game",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tournaments",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["-started_at", "-turn", "id"],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action_id", models.CharField(blank=True, max_length=100)),
                ("content", models.JSONField()),
                ("at", models.DateTimeField()),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="live.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("final", ""), _negated=True),
                fields=["final"],
                name="final_tournaments",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("final", ""), ("season__isnull", False)),
                    models.Q(("season", None), models.Q(("final", ""), _negated=True)),
                    _connector="OR",
                ),
                name="played_for_a_season_or_a_final",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(fields=("code", "turn"), name="one_game_on_a_tv"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                condition=models.Q(("action_id", ""), _negated=True),
                fields=("tournament", "action_id"),
                name="applied_once",
            ),
        ),
    ]
