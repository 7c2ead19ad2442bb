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
            name="Club",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="club",
                        serialize=False,
                        to="leagues.league",
                    ),
                ),
                (
                    "shown",
                    models.BooleanField(
                        default=True,
                        help_text="While it is hidden, nobody gets mail about its votes.",
                        verbose_name="show the club on the league's page",
                    ),
                ),
                (
                    "country",
                    models.CharField(
                        blank=True,
                        help_text="A country's code, such as NL, or a part of one, such as GB-SCT.",
                        max_length=10,
                        verbose_name="public holidays of",
                    ),
                ),
                (
                    "play_rules_url",
                    models.URLField(
                        blank=True,
                        help_text="Without one, standard no-limit hold'em applies.",
                        verbose_name="link to the rules of play",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cost",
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
                            ("divided", "Food, divided"),
                            ("separate", "Food, paid separately"),
                            ("dessert", "Dessert"),
                        ],
                        max_length=10,
                    ),
                ),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="costs",
                        to="leagues.night",
                    ),
                ),
                (
                    "paid_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "ordering": ["added_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Fixture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "usual_on",
                    models.DateField(help_text="The rule book's day, which names it in addresses."),
                ),
                ("date", models.DateField()),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("event", "For a club event"),
                            ("holiday", "For a public holiday"),
                            ("poll", "By a poll of the regulars"),
                            ("other", "For another reason"),
                        ],
                        max_length=10,
                    ),
                ),
                ("announced_on", models.DateField(help_text="When its move was.", null=True)),
                (
                    "town",
                    models.CharField(
                        blank=True, help_text="Set if it is out of town.", max_length=80
                    ),
                ),
                ("away_announced_on", models.DateField(null=True)),
                (
                    "seats",
                    models.PositiveSmallIntegerField(
                        help_text="A limit that a vote raised.", null=True
                    ),
                ),
                ("cancelled", models.BooleanField(default=False)),
                (
                    "host",
                    models.ForeignKey(
                        help_text="Empty: an organiser.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fixtures",
                        to="leagues.league",
                    ),
                ),
            ],
            options={
                "ordering": ["date"],
            },
        ),
        migrations.CreateModel(
            name="HallEntry",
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
                ("year", models.PositiveSmallIntegerField(help_text="In which the season ended.")),
                ("summer", models.BooleanField(default=False, verbose_name="a summer season")),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "hall entries",
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "link_salt",
                    models.CharField(
                        blank=True,
                        help_text="Signs their personal link. Empty while they have none.",
                        max_length=32,
                    ),
                ),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="member",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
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
                    models.CharField(
                        default=pubpoker.ids.new_id,
                        editable=False,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="Its order among the night's.")),
                ("pence", models.PositiveIntegerField()),
                ("paid_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="payments",
                        to="leagues.night",
                    ),
                ),
                (
                    "payee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "payer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("coming", "Coming"),
                            ("not_coming", "Not coming"),
                            ("forfeited", "Forfeited"),
                            ("asked", "Asked"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "brought_by",
                    models.ForeignKey(
                        help_text="For a guest.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replies",
                        to="clubs.fixture",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pence", models.PositiveIntegerField()),
                (
                    "cost",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="clubs.cost",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Vote",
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
                            ("night_move", "Night Move"),
                            ("seats", "Seats"),
                            ("match_move", "Match Move"),
                            ("match_change", "Match Change"),
                            ("election", "Election"),
                            ("proposal", "Proposal"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("passed", "Passed"),
                            ("failed", "Failed"),
                            ("too_late", "Too little notice"),
                            ("withdrawn", "Withdrawn"),
                            ("overtaken", "Overtaken by events"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "threshold",
                    models.CharField(
                        choices=[
                            ("half_of_roll", "More than half of those who may vote"),
                            ("unanimous", "Everyone who may vote"),
                            ("half_of_cast", "More than half of the votes cast"),
                            ("most_votes", "The most votes, as the seat must be filled"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "asked_on",
                    models.DateField(
                        help_text="Counts as notice. Earlier for one recorded afterwards."
                    ),
                ),
                ("closes_at", models.DateTimeField(help_text="The first instant that is late.")),
                (
                    "remind_at",
                    models.DateTimeField(help_text="Empty once the reminder has gone.", null=True),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "by_hands",
                    models.BooleanField(
                        default=False, help_text="An organiser recorded the ballots."
                    ),
                ),
                (
                    "drawn",
                    models.BooleanField(
                        default=False, help_text="Level candidates were parted by lot."
                    ),
                ),
                (
                    "date",
                    models.DateField(help_text="Where a move would put the fixture.", null=True),
                ),
                ("seats", models.PositiveSmallIntegerField(null=True)),
                (
                    "text",
                    models.CharField(blank=True, help_text="A rule's wording.", max_length=500),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("play", "How the game is played, or anything else"),
                            ("ranking", "Whether and how a match scores"),
                            ("organisation", "The organisation's make-up or powers"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "numbers",
                    models.JSONField(default=dict, help_text="The parameters that it changes."),
                ),
                (
                    "asked_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "fixture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="clubs.fixture",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="leagues.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-asked_on", "-closes_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Term",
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
                ("outsider", models.BooleanField(default=False, verbose_name="from outside CASA")),
                (
                    "began_on",
                    models.DateField(help_text="Empty for one who was never seated.", null=True),
                ),
                (
                    "ended_on",
                    models.DateField(
                        help_text="When they stood down, withdrew or lost.", null=True
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "election",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="candidates",
                        to="clubs.vote",
                    ),
                ),
            ],
            options={
                "ordering": [models.OrderBy(models.F("began_on"), nulls_last=True), "id"],
            },
        ),
        migrations.CreateModel(
            name="Ballot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "choice",
                    models.CharField(
                        blank=True,
                        help_text="yes, no or a candidate. Empty until cast.",
                        max_length=10,
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
                (
                    "vote",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ballots",
                        to="clubs.vote",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="EarlierRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("matches", models.PositiveSmallIntegerField()),
                ("wins", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="leagues.rosterentry",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("wins__lte", models.F("matches"))),
                        name="wins_are_matches",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.UniqueConstraint(
                fields=("league", "usual_on"), name="one_fixture_a_date"
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("announced_on", None), ("date", models.F("usual_on")), ("reason", "")
                    ),
                    models.Q(
                        models.Q(("reason", ""), _negated=True), ("announced_on__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="moved_fixture_says_why",
            ),
        ),
        migrations.AddConstraint(
            model_name="fixture",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("away_announced_on", None), ("town", "")),
                    models.Q(
                        models.Q(("town", ""), _negated=True), ("away_announced_on__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="away_fixture_has_notice",
            ),
        ),
        migrations.AddConstraint(
            model_name="hallentry",
            constraint=models.UniqueConstraint(
                fields=("entry", "year", "summer"), name="one_place_a_season"
            ),
        ),
        migrations.AddConstraint(
            model_name="hallentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("place__range", (1, 3))), name="hall_has_three_places"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                fields=("night", "number"), name="one_payment_per_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("pence__gt", 0)), name="payment_pays_something"
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("fixture", "entry"), name="one_reply_each"),
        ),
        migrations.AddIndex(
            model_name="vote",
            index=models.Index(
                condition=models.Q(("state", "open")), fields=["closes_at"], name="votes_open"
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("closed_at", None), ("state", "open")),
                    models.Q(
                        models.Q(("state", "open"), _negated=True), ("closed_at__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="vote_is_open_or_closed",
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("state", "open"), models.Q(("kind", "match_change"), _negated=True)
                ),
                fields=("fixture", "kind"),
                name="one_question_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "election"), ("state", "open")),
                fields=("league",),
                name="one_election_at_a_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_on", None)), fields=("entry",), name="one_term_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="ballot",
            constraint=models.UniqueConstraint(fields=("vote", "entry"), name="one_ballot_each"),
        ),
    ]
