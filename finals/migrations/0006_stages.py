import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("finals", "0005_draft_files"),
        ("leagues", "0018_company"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="championship",
            options={
                "ordering": [
                    models.OrderBy(models.F("trip_starts_on"), descending=True, nulls_first=True),
                    "id",
                ]
            },
        ),
        migrations.RemoveConstraint(
            model_name="final",
            name="one_of_each_in_a_championship",
        ),
        migrations.RemoveConstraint(
            model_name="final",
            name="final_has_what_its_kind_needs",
        ),
        migrations.AddField(
            model_name="championship",
            name="currency",
            field=models.CharField(
                default="GBP", help_text="The company's, at first.", max_length=3
            ),
        ),
        migrations.AddField(
            model_name="championship",
            name="trip_name",
            field=models.CharField(blank=True, max_length=80, verbose_name="name of the trip"),
        ),
        migrations.AddField(
            model_name="championship",
            name="trip_place",
            field=models.CharField(blank=True, max_length=80, verbose_name="place of the trip"),
        ),
        migrations.AddField(
            model_name="championship",
            name="trip_time_zone",
            field=models.CharField(blank=True, max_length=64, verbose_name="time zone of the trip"),
        ),
        migrations.AddField(
            model_name="final",
            name="carries_over",
            field=models.BooleanField(
                default=False,
                help_text="Its seats can move to the next national.",
                verbose_name="carrying over",
            ),
        ),
        migrations.AddField(
            model_name="final",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, help_text="Orders the nationals."),
        ),
        migrations.AddField(
            model_name="seatevent",
            name="carried_to",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="finals.final",
            ),
        ),
        migrations.AlterField(
            model_name="championship",
            name="trip_ends_on",
            field=models.DateField(blank=True, null=True, verbose_name="last day of the trip"),
        ),
        migrations.AlterField(
            model_name="championship",
            name="trip_starts_on",
            field=models.DateField(blank=True, null=True, verbose_name="first day of the trip"),
        ),
        migrations.AlterField(
            model_name="final",
            name="kind",
            field=models.CharField(
                choices=[("regional", "Regional"), ("national", "National"), ("vegas", "Trip")],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="final",
            name="name",
            field=models.CharField(max_length=200),
        ),
        migrations.AlterField(
            model_name="seat",
            name="final",
            field=models.ForeignKey(
                help_text="It changes when carried over.",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="seats",
                to="finals.final",
            ),
        ),
    ]
