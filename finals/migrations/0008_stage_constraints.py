from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("finals", "0007_the_books_stages")]

    operations = [
        migrations.AddConstraint(
            model_name="championship",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("trip_ends_on", None), ("trip_name", ""), ("trip_starts_on", None)),
                    models.Q(
                        ("trip_ends_on__isnull", False),
                        ("trip_starts_on__isnull", False),
                        models.Q(("trip_name", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="trip_is_whole_or_absent",
            ),
        ),
        migrations.AddConstraint(
            model_name="final",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "vegas")),
                fields=("championship",),
                name="one_table_a_trip",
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
                    models.Q(models.Q(("kind", "regional"), _negated=True), ("national", None)),
                    _connector="OR",
                ),
                name="a_regional_feeds_a_national",
            ),
        ),
    ]
