import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import pubpoker.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leagues", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Championship",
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
                ("trip_starts_on", models.DateField(verbose_name="first day of the trip")),
                ("trip_ends_on", models.DateField(verbose_name="last day of the trip")),
                ("parameters", models.JSONField(blank=True)),
            ],
            options={
                "ordering": ["-trip_starts_on", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("trip_ends_on__gte", models.F("trip_starts_on"))),
                        name="trip_has_days",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Final",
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
                            ("regional", "Regional"),
                            ("national", "National"),
                            ("vegas", "Las Vegas"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(help_text="Derived from what it is.", max_length=200)),
                ("held_on", models.DateField()),
                ("start_time", models.TimeField(default=datetime.time(12, 0))),
                ("place", models.CharField(blank=True, max_length=200)),
                (
                    "reply_by",
                    models.DateTimeField(
                        blank=True,
                        help_text="Without one, an unanswered offer keeps its seat.",
                        null=True,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(
                        default=0, help_text="Of its result. 0 until it has one."
                    ),
                ),
                (
                    "prizes",
                    models.JSONField(
                        blank=True, default=list, help_text="Those below the seats, in order."
                    ),
                ),
                (
                    "list_closed",
                    models.BooleanField(default=False, help_text="No more leagues can join."),
                ),
                (
                    "order_complete",
                    models.BooleanField(default=False, help_text="It names everyone who played."),
                ),
                (
                    "already_seated",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Who held a seat at its national when it was played.",
                    ),
                ),
                (
                    "needs_review",
                    models.BooleanField(
                        default=False,
                        help_text="A correction would move seats, and head office has yet to choose.",
                    ),
                ),
                (
                    "month",
                    models.CharField(
                        blank=True,
                        choices=[("november", "November"), ("may", "May")],
                        max_length=10,
                    ),
                ),
                (
                    "holidays",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                    ),
                ),
                ("chips_in_play", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "championship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finals",
                        to="finals.championship",
                    ),
                ),
                (
                    "national",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="regionals",
                        to="finals.final",
                    ),
                ),
                (
                    "region",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="finals",
                        to="leagues.region",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="finals",
                        to="leagues.round",
                    ),
                ),
            ],
            options={
                "ordering": ["held_on", "start_time", "name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(choices=[("seat", "seat"), ("prize", "prize")], max_length=5),
                ),
                ("label", models.CharField(max_length=250)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="awards",
                        to="leagues.player",
                    ),
                ),
                (
                    "regional",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="awards",
                        to="finals.final",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="FinalDraft",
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
                    "way",
                    models.CharField(
                        choices=[("tap", "Tap"), ("paste", "Paste"), ("upload", "Upload")],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("content", models.JSONField()),
                ("answers", models.JSONField(default=dict, help_text="Who each doubtful name is.")),
                ("corrects_version", models.PositiveIntegerField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "final",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drafts",
                        to="finals.final",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Finisher",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "chips",
                    models.PositiveBigIntegerField(
                        help_text="A national's surviving stack.", null=True
                    ),
                ),
                (
                    "final",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finishers",
                        to="finals.final",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="finishes",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["place"],
            },
        ),
        migrations.CreateModel(
            name="Manager",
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
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="managers",
                        to="finals.final",
                    ),
                ),
                (
                    "region",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="managers",
                        to="leagues.region",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="managing",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("second_holiday", "second_holiday"), ("under_age", "under_age")],
                        max_length=15,
                    ),
                ),
                ("pence", models.PositiveIntegerField()),
                ("paid_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "championship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="finals.championship",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Qualification",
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
                ("standings", models.JSONField(help_text="The rows that its seats can reach.")),
                (
                    "revision",
                    models.PositiveIntegerField(
                        help_text="The same as the season's until its table changes."
                    ),
                ),
                ("awarded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "reviewed_at",
                    models.DateTimeField(help_text="When a correction replaced them.", null=True),
                ),
                (
                    "overridden",
                    models.JSONField(
                        default=list, help_text="Codes of the rules that were set aside."
                    ),
                ),
                (
                    "regional",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="qualifications",
                        to="finals.final",
                    ),
                ),
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="qualification",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ResultVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("content", models.JSONField(help_text="[player, chips] for each place.")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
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
                    "final",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="finals.final",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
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
                    "state",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("needs_draw", "Waiting for a draw"),
                            ("needs_order", "Waiting for more of the finishing order"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="held",
                        max_length=12,
                    ),
                ),
                (
                    "first_awarded",
                    models.BooleanField(
                        default=False,
                        help_text="It counts as one of its regional's qualifiers, for good.",
                    ),
                ),
                (
                    "final",
                    models.ForeignKey(
                        help_text="May's, once it is carried over.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="finals.final",
                    ),
                ),
                (
                    "qualification",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="finals.qualification",
                    ),
                ),
                (
                    "won_at",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats_won",
                        to="finals.final",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Offer",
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
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("carried", "Carried"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        help_text="What is on record. `current_state` adds what the clock says.",
                        max_length=10,
                    ),
                ),
                (
                    "exceptional",
                    models.BooleanField(default=False, help_text="Made by an override."),
                ),
                (
                    "in_error",
                    models.BooleanField(default=False, help_text="Taken back after a correction."),
                ),
                ("offered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "expires_at",
                    models.DateTimeField(
                        help_text="The first instant that is too late.", null=True
                    ),
                ),
                (
                    "remind_at",
                    models.DateTimeField(help_text="Cleared once the reminder is owed.", null=True),
                ),
                ("answered_at", models.DateTimeField(null=True)),
                (
                    "link_version",
                    models.PositiveIntegerField(default=1, help_text="Raised to revoke the link."),
                ),
                ("checked_in_at", models.DateTimeField(null=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        help_text="Empty when the player answered, or nobody did.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "final",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="finals.final",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        help_text="Its organisers can answer.",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="leagues.league",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="leagues.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        help_text="Its regional's.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.round",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="offers",
                        to="finals.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["offered_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="SeatEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("won", "won"),
                            ("added", "added"),
                            ("passed_over", "passed_over"),
                            ("passed", "passed"),
                            ("given", "given"),
                            ("accepted", "accepted"),
                            ("declined", "declined"),
                            ("expired", "expired"),
                            ("carried", "carried"),
                            ("withdrawn", "withdrawn"),
                            ("corrected", "corrected"),
                            ("restored", "restored"),
                            ("needs_draw", "needs_draw"),
                            ("needs_order", "needs_order"),
                            ("lapsed", "lapsed"),
                        ],
                        max_length=12,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="finals.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="StaysHome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("recorded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "championship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="staying_home",
                        to="finals.championship",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Choice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.round",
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
                "constraints": [
                    models.UniqueConstraint(fields=("round", "player"), name="chooses_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Draw",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Only positions in one draw can be compared."
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="draws",
                        to="leagues.season",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("season", "player"), name="drawn_once")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="final",
            constraint=models.UniqueConstraint(
                fields=("round", "region"), name="one_regional_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="final",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "regional"), _negated=True),
                fields=("championship", "kind", "month"),
                name="one_of_each_in_a_championship",
            ),
        ),
        migrations.AddConstraint(
            model_name="final",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("kind", "regional"),
                        ("national__isnull", False),
                        ("region__isnull", False),
                        ("round__isnull", False),
                    ),
                    models.Q(
                        ("holidays__isnull", False),
                        ("kind", "national"),
                        ("month__in", ["november", "may"]),
                    ),
                    models.Q(("kind", "vegas"), ("month", "")),
                    _connector="OR",
                ),
                name="final_has_what_its_kind_needs",
            ),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                fields=("regional", "player"), name="one_award_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="finaldraft",
            constraint=models.UniqueConstraint(fields=("final", "author"), name="one_draft_each"),
        ),
        migrations.AddConstraint(
            model_name="finisher",
            constraint=models.UniqueConstraint(fields=("final", "player"), name="finishes_once"),
        ),
        migrations.AddConstraint(
            model_name="finisher",
            constraint=models.UniqueConstraint(
                fields=("final", "place"), name="one_finisher_a_place"
            ),
        ),
        migrations.AddConstraint(
            model_name="manager",
            constraint=models.UniqueConstraint(
                fields=("user", "region"), name="manages_region_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="manager",
            constraint=models.UniqueConstraint(fields=("user", "final"), name="manages_final_once"),
        ),
        migrations.AddConstraint(
            model_name="manager",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("final__isnull", False), ("region", None)),
                    models.Q(("final", None), ("region__isnull", False)),
                    _connector="OR",
                ),
                name="manages_a_region_or_a_final",
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                fields=("championship", "player", "reason"), name="paid_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="resultversion",
            constraint=models.UniqueConstraint(fields=("final", "number"), name="one_result_each"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("qualification", None), ("won_at", None), _connector="OR"),
                name="seat_has_one_source",
            ),
        ),
        migrations.AddIndex(
            model_name="offer",
            index=models.Index(
                condition=models.Q(("state", "open")), fields=["expires_at"], name="offers_expiring"
            ),
        ),
        migrations.AddIndex(
            model_name="offer",
            index=models.Index(
                condition=models.Q(("state", "open")), fields=["remind_at"], name="offers_to_remind"
            ),
        ),
        migrations.AddConstraint(
            model_name="offer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["open", "accepted"])),
                fields=("seat",),
                name="one_holder_a_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="offer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["open", "accepted"])),
                fields=("final", "player"),
                name="one_seat_a_final",
            ),
        ),
        migrations.AddConstraint(
            model_name="offer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["open", "accepted"])),
                fields=("round", "player"),
                name="one_regional_seat_a_round",
            ),
        ),
        migrations.AddConstraint(
            model_name="stayshome",
            constraint=models.UniqueConstraint(
                fields=("championship", "player"), name="stays_home_once"
            ),
        ),
    ]
