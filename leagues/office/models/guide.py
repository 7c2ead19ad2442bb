from django.db import models


class GuideDismissal(models.Model):
    """Its one row, if there is one, keeps the set-up guide off head office's pages."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_dismissal")]

    def __str__(self) -> str:
        return "the guide's dismissal"
