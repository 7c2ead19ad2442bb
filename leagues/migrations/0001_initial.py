import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import leagues.models.leagues
import pubpoker.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="League",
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
                ("name", models.CharField(max_length=80)),
                (
                    "rules",
                    models.CharField(
                        choices=leagues.models.leagues.rule_book_choices,
                        max_length=20,
                        verbose_name="rule book",
                    ),
                ),
                (
                    "parameters",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="Where the next season departs from the book.",
                    ),
                ),
                (
                    "qualifying_places",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "plays_on",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        null=True,
                        verbose_name="usual night",
                    ),
                ),
                ("starts_at", models.TimeField(blank=True, null=True, verbose_name="usual start")),
                (
                    "visibility",
                    models.CharField(
                        choices=[
                            ("public", "Public: listed, and open to all"),
                            ("unlisted", "Unlisted: open to whoever has the link"),
                            ("members", "Members only"),
                        ],
                        default="public",
                        max_length=10,
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        blank=True,
                        help_text="Opens a members league to whoever has its link.",
                        max_length=32,
                    ),
                ),
                (
                    "calendar_key",
                    models.CharField(
                        default=leagues.models.leagues.new_secret,
                        help_text="Opens a members league's calendars alone.",
                        max_length=32,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("paused", "Paused"), ("left", "Left")],
                        default="active",
                        max_length=10,
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name"), "id"],
            },
        ),
        migrations.CreateModel(
            name="Night",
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
                ("played_on", models.DateField()),
            ],
            options={
                "ordering": ["played_on"],
            },
        ),
        migrations.CreateModel(
            name="ColumnMemory",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="leagues.league",
                    ),
                ),
                ("meanings", models.JSONField(default=dict, help_text="By the column's key.")),
            ],
            options={
                "verbose_name_plural": "column memories",
            },
        ),
        migrations.CreateModel(
            name="Import",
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
                ("packed_files", models.BinaryField(default=b"")),
                (
                    "options",
                    models.JSONField(
                        default=dict, help_text="How the organiser said to read them."
                    ),
                ),
                (
                    "asking",
                    models.JSONField(
                        help_text="What must be answered before they can be read.", null=True
                    ),
                ),
                ("content", models.JSONField(default=dict)),
                ("answers", models.JSONField(default=dict, help_text="Who each doubtful name is.")),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("file_names", models.JSONField(default=list)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Not finished"),
                            ("running", "Importing"),
                            ("done", "Imported"),
                            ("undone", "Undone"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "stated",
                    models.JSONField(
                        default=dict, help_text="An exported league's seasons and roster."
                    ),
                ),
                ("chosen_dates", models.JSONField(default=dict)),
                (
                    "asked_at",
                    models.DateTimeField(help_text="When it was sent to head office.", null=True),
                ),
                ("failure", models.TextField(blank=True, help_text="Why its job stopped.")),
                ("published_at", models.DateTimeField(null=True)),
                ("overridden", models.JSONField(default=list)),
                ("reason", models.TextField(blank=True)),
                (
                    "claimed_at",
                    models.DateTimeField(help_text="Its job's last sign of life.", null=True),
                ),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="At the job's present step."
                    ),
                ),
                ("games_to_add", models.PositiveIntegerField(default=0)),
                ("games_added", models.PositiveIntegerField(default=0)),
                ("players_added", models.JSONField(default=list, help_text="Their ids.")),
                ("aliases_added", models.JSONField(default=list, help_text="Their ids.")),
                (
                    "displaced",
                    models.JSONField(
                        default=list, help_text="Empty seasons that made way for its own."
                    ),
                ),
                (
                    "first_nights",
                    models.JSONField(
                        default=dict,
                        help_text="Where undated weeks went, by a hash of their first game.",
                    ),
                ),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        help_text="Who uploaded it and, once it is published, who published it.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="leagues.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-saved_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("organiser", "Organiser"), ("member", "Member")],
                        default="organiser",
                        max_length=10,
                    ),
                ),
                (
                    "invitation_held",
                    models.BooleanField(
                        default=False,
                        help_text="Loaded from head office's sheet, and not told yet.",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="leagues.league",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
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
                ("played_on", models.DateField()),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="Counts one date's games."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("published", "Published"),
                            ("held", "Held"),
                            ("late", "Late"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=1)),
                ("is_history", models.BooleanField(default=False)),
                (
                    "limits_set_aside",
                    models.JSONField(default=list, help_text="They stay so when it is edited."),
                ),
                ("dead_chips", models.PositiveIntegerField(default=0)),
                ("moved", models.JSONField(null=True)),
                ("away", models.JSONField(null=True)),
                (
                    "unranked_because",
                    models.TextField(blank=True, help_text="Derived, like the points."),
                ),
                (
                    "flag",
                    models.TextField(
                        blank=True, help_text="Derived: why some points went unawarded."
                    ),
                ),
                (
                    "imported_in",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="games",
                        to="leagues.import",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="games",
                        to="leagues.night",
                    ),
                ),
            ],
            options={
                "ordering": ["played_on", "number", "id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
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
                ("name", models.CharField(max_length=80)),
                ("adult_confirmed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("born_on", models.DateField(blank=True, null=True, verbose_name="birth date")),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="e-mail address"),
                ),
                ("phone", models.CharField(blank=True, max_length=30)),
                ("searchable", models.BooleanField(default=True, verbose_name="found by search")),
                (
                    "wants_results",
                    models.BooleanField(default=False, verbose_name="results by e-mail"),
                ),
                (
                    "claim_salt",
                    models.CharField(
                        blank=True, help_text="Signs the link to claim it.", max_length=32
                    ),
                ),
                ("erased_on", models.DateField(blank=True, null=True)),
                (
                    "account",
                    models.ForeignKey(
                        blank=True,
                        help_text="Set once they have claimed their page.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="players",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "home_league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="home_players",
                        to="leagues.league",
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        help_text="Set on a duplicate, which is then on no roster. Its id leads to this player.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duplicates",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name"), "id"],
            },
        ),
        migrations.CreateModel(
            name="Merge",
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
                ("merged_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "trail",
                    models.JSONField(
                        help_text="What moved. Empty once it cannot move back.", null=True
                    ),
                ),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        help_text="The one league that both belonged to. Empty for a merge across leagues.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="leagues.league",
                    ),
                ),
                (
                    "duplicate",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "kept",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="merges",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-merged_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="DistinctPair",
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
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Region",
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
                ("name", models.CharField(max_length=80)),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name")],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="one_region_per_name",
                        violation_error_message="There is already a region with that name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Announcement",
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
                ("subject", models.CharField(max_length=120)),
                ("text", models.TextField(max_length=5000)),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("recipients", models.PositiveIntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "region",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.region",
                    ),
                ),
            ],
            options={
                "ordering": ["-sent_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="RosterEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "active",
                    models.BooleanField(
                        default=True, help_text="False once they have stopped coming."
                    ),
                ),
                (
                    "guest",
                    models.BooleanField(
                        default=False, help_text="Can win money, but not the trophy."
                    ),
                ),
                (
                    "note",
                    models.CharField(
                        blank=True,
                        help_text="Public. It follows their name while someone else on the roster shares that.",
                        max_length=30,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="roster",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="roster_entries",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "roster entries",
            },
        ),
        migrations.CreateModel(
            name="Placing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="Its order in the list, from 1."),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                (
                    "given_points",
                    models.DecimalField(
                        decimal_places=9,
                        help_text="From history that kept no places.",
                        max_digits=18,
                        null=True,
                    ),
                ),
                ("chips", models.PositiveIntegerField(null=True)),
                ("hands", models.JSONField(default=list)),
                ("won_draw", models.BooleanField(default=False)),
                (
                    "dropped",
                    models.BooleanField(
                        default=False, help_text="Not among the player's best games."
                    ),
                ),
                (
                    "points",
                    models.DecimalField(
                        decimal_places=9,
                        help_text="Empty while the game is unscored.",
                        max_digits=18,
                        null=True,
                    ),
                ),
                (
                    "breakdown",
                    models.JSONField(default=list, help_text="The sum behind the points."),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placings",
                        to="leagues.game",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        help_text="Empty: unnamed.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="placings",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "knocked_out_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="knockouts",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Alias",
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
                ("name", models.CharField(max_length=80)),
                (
                    "key",
                    models.TextField(
                        help_text="The name without its case, accents or punctuation."
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="leagues.league",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Round",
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
                ("name", models.CharField(max_length=80)),
                ("starts_on", models.DateField(unique=True)),
                ("ends_on", models.DateField()),
                (
                    "implicit",
                    models.BooleanField(
                        default=False,
                        help_text="Started by a lone season, and removed with its last one.",
                    ),
                ),
            ],
            options={
                "ordering": ["-starts_on"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("ends_on__gt", models.F("starts_on"))),
                        name="round_has_days",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.DecimalField(decimal_places=9, default=0, max_digits=24)),
                ("played", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="round_totals",
                        to="leagues.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="totals",
                        to="leagues.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sanction",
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
                    "kind",
                    models.CharField(
                        choices=[
                            ("warning", "Warning"),
                            ("suspension", "Suspension"),
                            ("bar", "Bar"),
                        ],
                        max_length=10,
                    ),
                ),
                ("grounds", models.TextField(max_length=1000)),
                ("starts_on", models.DateField()),
                (
                    "ends_on",
                    models.DateField(blank=True, help_text="A suspension's last day.", null=True),
                ),
                (
                    "everywhere_from",
                    models.DateField(
                        help_text="From when head office has extended it to every pub.", null=True
                    ),
                ),
                ("recorded_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lifted_at", models.DateTimeField(null=True)),
                ("lifted_because", models.TextField(blank=True, max_length=500)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sanctions",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="sanctions",
                        to="leagues.player",
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-recorded_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Season",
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
                ("starts_on", models.DateField()),
                ("ends_on", models.DateField()),
                (
                    "open_ended",
                    models.BooleanField(
                        default=False,
                        help_text="Nobody chose its end, so the next season's start may set it.",
                    ),
                ),
                (
                    "first_week",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="Later than 1 for a league that joined its round part way.",
                    ),
                ),
                (
                    "rules",
                    models.CharField(
                        choices=leagues.models.leagues.rule_book_choices, max_length=20
                    ),
                ),
                ("parameters", models.JSONField()),
                ("qualifying_places", models.PositiveSmallIntegerField()),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "seats_awarded",
                    models.BooleanField(
                        default=False,
                        help_text="From then on, only head office can change its games.",
                    ),
                ),
                (
                    "rescored_at",
                    models.DateTimeField(
                        help_text="When an override last changed its rules after games were played.",
                        null=True,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1, help_text="Raised by whatever changes the season's public pages."
                    ),
                ),
                (
                    "shortfall_noted",
                    models.BooleanField(
                        default=False,
                        help_text="Head office knows that it cannot reach its minimum of games.",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="leagues.league",
                    ),
                ),
                (
                    "region",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="leagues.region",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="leagues.round",
                    ),
                ),
            ],
            options={
                "ordering": ["-starts_on", "id"],
            },
        ),
        migrations.CreateModel(
            name="Report",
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
                ("message", models.TextField(max_length=1000)),
                ("contact", models.CharField(blank=True, max_length=100)),
                (
                    "sender",
                    models.CharField(
                        help_text="A keyed hash of the network address.", max_length=64
                    ),
                ),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("resolved_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to="leagues.game",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["sent_at", "id"],
            },
        ),
        migrations.AddField(
            model_name="night",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="nights",
                to="leagues.season",
            ),
        ),
        migrations.CreateModel(
            name="ImportPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_season", models.BooleanField()),
                ("games", models.PositiveIntegerField()),
                ("placings", models.PositiveIntegerField()),
                (
                    "waiting",
                    models.JSONField(
                        help_text="Its entries, until the job has stored them.", null=True
                    ),
                ),
                (
                    "rests",
                    models.JSONField(
                        default=dict, help_text="The note of each rest that a game replaced."
                    ),
                ),
                (
                    "of_import",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="leagues.import",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="season",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="leagues.season",
            ),
        ),
        migrations.CreateModel(
            name="Draft",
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
                ("packed_files", models.BinaryField(default=b"")),
                (
                    "options",
                    models.JSONField(
                        default=dict, help_text="How the organiser said to read them."
                    ),
                ),
                (
                    "asking",
                    models.JSONField(
                        help_text="What must be answered before they can be read.", null=True
                    ),
                ),
                ("content", models.JSONField(default=dict)),
                ("answers", models.JSONField(default=dict, help_text="Who each doubtful name is.")),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "way",
                    models.CharField(
                        choices=[("tap", "Tap"), ("paste", "Paste"), ("upload", "Upload")],
                        max_length=10,
                    ),
                ),
                ("played_on", models.DateField(help_text="The date of its first game.", null=True)),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="What was pasted, so that it can be edited."
                    ),
                ),
                ("corrects_version", models.PositiveIntegerField(null=True)),
                (
                    "landed_at",
                    models.CharField(
                        blank=True,
                        help_text="Once published: the page that a second tap opens.",
                        max_length=100,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="leagues.game",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["-saved_at"],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rank", models.PositiveIntegerField()),
                ("points", models.DecimalField(decimal_places=9, max_digits=21)),
                ("played", models.PositiveSmallIntegerField()),
                ("chips", models.PositiveBigIntegerField(default=0)),
                ("tie_note", models.TextField(blank=True)),
                (
                    "previous_rank",
                    models.PositiveIntegerField(
                        help_text="Before the latest date's games. Empty if they were not in the table.",
                        null=True,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to="leagues.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="leagues.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Venue",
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
                ("name", models.CharField(max_length=80)),
                ("town", models.CharField(blank=True, max_length=80)),
                ("address", models.CharField(blank=True, max_length=200)),
                (
                    "region",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="venues",
                        to="leagues.region",
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name"), "town", "id"],
            },
        ),
        migrations.AddField(
            model_name="league",
            name="venue",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="leagues",
                to="leagues.venue",
            ),
        ),
        migrations.CreateModel(
            name="Week",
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
                ("number", models.PositiveSmallIntegerField()),
                ("starts_on", models.DateField()),
                ("opens_at", models.DateTimeField()),
                ("deadline", models.DateTimeField(help_text="The first instant that is late.")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("published", "Published"),
                            ("rest", "Rest"),
                            ("void", "Void"),
                        ],
                        default="pending",
                        help_text="What is on record. `state` adds what the clock says.",
                        max_length=10,
                    ),
                ),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "note",
                    models.CharField(
                        blank=True, help_text="Why it is a rest. Public.", max_length=100
                    ),
                ),
                (
                    "backdated",
                    models.BooleanField(
                        default=False,
                        help_text="Already overdue when its season was made, so it raises no alarm.",
                    ),
                ),
                ("extension_waiting", models.BooleanField(default=False)),
                (
                    "last_reminder",
                    models.PositiveSmallIntegerField(help_text="In days to go.", null=True),
                ),
                (
                    "void_noted",
                    models.BooleanField(
                        default=False, help_text="Cleared from head office's board."
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weeks",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["starts_on", "id"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="week",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="leagues.week",
            ),
        ),
        migrations.CreateModel(
            name="ExtensionRequest",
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
                ("reason", models.TextField(max_length=500)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("granted", "Granted"),
                            ("refused", "Refused"),
                            ("overtaken", "No longer needed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("answer", models.TextField(blank=True, max_length=500)),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "asked_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "week",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extension",
                        to="leagues.week",
                    ),
                ),
            ],
            options={
                "ordering": ["asked_at", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CorrectionRequest",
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
                ("reason", models.TextField(max_length=500)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("granted", "Granted"),
                            ("refused", "Refused"),
                            ("overtaken", "No longer needed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("answer", models.TextField(blank=True, max_length=500)),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "content",
                    models.JSONField(
                        help_text="The result wanted. Empty asks to withdraw it.", null=True
                    ),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="leagues.game",
                    ),
                ),
            ],
            options={
                "ordering": ["asked_at", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "waiting")),
                        fields=("game",),
                        name="one_waiting_correction",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="GameVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "change",
                    models.CharField(
                        choices=[
                            ("entered", "Entered"),
                            ("corrected", "Corrected"),
                            ("withdrawn", "Withdrawn"),
                            ("reinstated", "Reinstated"),
                            ("released", "Published under an extension"),
                            ("refused", "Extension refused"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("published", "Published"),
                            ("held", "Held"),
                            ("late", "Late"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=10,
                    ),
                ),
                ("content", models.JSONField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "overridden",
                    models.JSONField(
                        default=list, help_text="Codes of the rules that were set aside."
                    ),
                ),
                ("reason", models.TextField(blank=True, help_text="Never public.")),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="leagues.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_version_each")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="import",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")),
                fields=("league",),
                name="one_import_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("league", "user"), name="one_role_each"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("erased_on__isnull", False)),
                fields=["erased_on"],
                name="erased",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("merged_into", models.F("id")), _negated=True),
                name="merged_into_another",
            ),
        ),
        migrations.AddConstraint(
            model_name="merge",
            constraint=models.UniqueConstraint(
                condition=models.Q(("undone_at", None)), fields=("duplicate",), name="merged_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="merge",
            constraint=models.CheckConstraint(
                condition=models.Q(("kept", models.F("duplicate")), _negated=True),
                name="merge_has_two_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="distinctpair",
            constraint=models.UniqueConstraint(fields=("one", "other"), name="distinct_once"),
        ),
        migrations.AddConstraint(
            model_name="distinctpair",
            constraint=models.CheckConstraint(
                condition=models.Q(("one", models.F("other")), _negated=True),
                name="pair_has_two_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="rosterentry",
            constraint=models.UniqueConstraint(fields=("league", "player"), name="on_roster_once"),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.UniqueConstraint(
                fields=("game", "position"), name="one_placing_per_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.UniqueConstraint(fields=("game", "entry"), name="player_listed_once"),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.CheckConstraint(
                condition=models.Q(("place__gte", 1)), name="places_start_at_one"
            ),
        ),
        migrations.AddConstraint(
            model_name="placing",
            constraint=models.CheckConstraint(
                condition=models.Q(("knocked_out_by", models.F("entry")), _negated=True),
                name="knocked_out_by_another",
            ),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=models.UniqueConstraint(fields=("league", "key"), name="one_alias_a_name"),
        ),
        migrations.AddIndex(
            model_name="roundtotal",
            index=models.Index(fields=["round", "-points"], name="round_totals_by_points"),
        ),
        migrations.AddConstraint(
            model_name="roundtotal",
            constraint=models.UniqueConstraint(fields=("round", "player"), name="one_total_each"),
        ),
        migrations.AddConstraint(
            model_name="sanction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("ends_on__gte", models.F("starts_on")),
                        ("ends_on__isnull", False),
                        ("kind", "suspension"),
                    ),
                    models.Q(models.Q(("kind", "suspension"), _negated=True), ("ends_on", None)),
                    _connector="OR",
                ),
                name="only_a_suspension_ends",
            ),
        ),
        migrations.AddConstraint(
            model_name="sanction",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "warning"), _negated=True),
                    ("everywhere_from", None),
                    _connector="OR",
                ),
                name="warnings_stay_local",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                fields=("league", "starts_on"), name="one_season_per_start"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                fields=("league", "round"), name="one_season_per_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("ends_on__gte", models.F("starts_on"))), name="season_has_days"
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("round", None), ("region__isnull", False), _connector="OR"),
                name="round_season_has_region",
            ),
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(
                fields=("season", "played_on"), name="one_night_a_date"
            ),
        ),
        migrations.AddConstraint(
            model_name="importpart",
            constraint=models.UniqueConstraint(
                fields=("of_import", "season"), name="one_part_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(fields=("season", "player"), name="one_row_each"),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.UniqueConstraint(
                models.F("venue"),
                django.db.models.functions.text.Lower("name"),
                name="one_league_per_name_at_a_venue",
                violation_error_message="That pub already has a league with this name.",
            ),
        ),
        migrations.AddConstraint(
            model_name="league",
            constraint=models.CheckConstraint(
                condition=models.Q(("qualifying_places__gte", 1)),
                name="league_has_a_qualifying_place",
            ),
        ),
        migrations.AddIndex(
            model_name="week",
            index=models.Index(
                condition=models.Q(("outcome", "pending")),
                fields=["deadline"],
                name="weeks_pending",
            ),
        ),
        migrations.AddIndex(
            model_name="week",
            index=models.Index(
                condition=models.Q(("outcome", "void"), ("void_noted", False)),
                fields=["deadline"],
                name="weeks_newly_void",
            ),
        ),
        migrations.AddIndex(
            model_name="week",
            index=models.Index(
                condition=models.Q(("outcome__in", ["rest", "void"])),
                fields=["season"],
                name="weeks_lost",
            ),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.UniqueConstraint(
                fields=("season", "number"), name="one_week_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.UniqueConstraint(
                fields=("season", "starts_on"), name="one_week_per_monday"
            ),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.CheckConstraint(
                condition=models.Q(("deadline__gt", models.F("opens_at"))),
                name="week_opens_before_deadline",
            ),
        ),
        migrations.AddConstraint(
            model_name="week",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("outcome", "pending"), ("settled_at", None)),
                    models.Q(
                        models.Q(("outcome", "pending"), _negated=True),
                        ("extension_waiting", False),
                        ("settled_at__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="week_is_pending_or_settled",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "late")), fields=["week"], name="games_late"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status__in", ["published", "held"])),
                fields=("week",),
                name="one_game_a_week",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "published")),
                fields=("season", "played_on", "number"),
                name="one_game_per_number",
            ),
        ),
    ]
