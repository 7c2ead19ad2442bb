"""An import, and what publishing it would do."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from leagues.entry.api.previews import PersonSerializer, QuestionSerializer
from leagues.entry.api.reading import DifferenceSerializer, ReadingQuestionSerializer
from leagues.models.imports import Import
from leagues.transfer.services import undoing
from leagues.transfer.services.dating import UndatedWeeks
from leagues.transfer.services.forecast import MAX_SHOWN, DifferingGame, SeasonForecast, forecast
from leagues.transfer.services.reviewing import review_import
from pubpoker.api.errors import ProblemSerializer
from pubpoker.api.fields import PageField
from pubpoker.api.serializers import DerivedSerializer
from pubpoker.shared.problems import NO_OVERRIDE


class ImportedSeasonSerializer(serializers.Serializer[SeasonForecast]):
    id = serializers.SerializerMethodField(help_text="Null for a season that would be made.")
    starts_on = serializers.DateField(source="share.season.starts_on")
    ends_on = serializers.DateField(source="share.season.ends_on")
    to_add = serializers.SerializerMethodField()
    already_here = serializers.IntegerField(source="share.here")
    faulty = serializers.IntegerField(source="share.faulty")
    leaders = serializers.ListField(child=serializers.CharField())

    def get_id(self, each: SeasonForecast) -> str | None:
        return None if each.share.is_new else each.share.season.pk

    def get_to_add(self, each: SeasonForecast) -> int:
        return len(each.share.to_add)


class UndatedWeeksSerializer(DerivedSerializer[UndatedWeeks]):
    exclude = ["signature"]
    season = serializers.CharField(allow_blank=True, help_text="What the file calls it.")


class DifferingGameSerializer(DerivedSerializer[DifferingGame]):
    """A stored game that the file tells otherwise. It stays as it is."""

    played_on = serializers.DateField(source="game.played_on")


class ImportPreviewSerializer(serializers.Serializer[Any]):
    """The lists of problems and of differing games stop at 100."""

    understood = serializers.ListField(child=serializers.CharField())
    errors = ProblemSerializer(many=True, help_text="They stop it all.")  # type: ignore[assignment]
    faults = ProblemSerializer(many=True, help_text="They stop single games.")
    warnings = ProblemSerializer(many=True)
    questions = QuestionSerializer(many=True)
    newcomers = PersonSerializer(many=True)
    undated = UndatedWeeksSerializer(many=True)
    seasons = ImportedSeasonSerializer(many=True)
    displaced = serializers.ListField(
        child=serializers.CharField(), help_text="Empty seasons that would make way."
    )
    differing = DifferingGameSerializer(many=True)
    differences = DifferenceSerializer(many=True)


class ImportSerializer(serializers.ModelSerializer[Import]):
    url = PageField()
    file_names = serializers.ListField(child=serializers.CharField(allow_blank=True))

    class Meta:
        model = Import
        fields = read_only_fields = [
            "id",
            "league",
            "state",
            "file_names",
            "games_to_add",
            "games_added",
            "failure",
            "saved_at",
            "asked_at",
            "published_at",
            "undone_at",
            "url",
        ]


class PreviewedImportSerializer(ImportSerializer):
    fingerprint = serializers.CharField(help_text="Send it as `seen`, to publish only this.")
    question = ReadingQuestionSerializer(allow_null=True)
    preview = serializers.SerializerMethodField(help_text="Null once it is published.")
    seasons = serializers.SerializerMethodField(help_text="Those that it has added to.")

    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "seasons", "fingerprint", "question", "preview"]

    def get_seasons(self, import_: Import) -> list[str]:
        return list(import_.parts.values_list("season", flat=True))

    @extend_schema_field(ImportPreviewSerializer(allow_null=True))
    def get_preview(self, import_: Import) -> dict[str, Any] | None:
        if import_.state != Import.State.DRAFT:
            return None
        review = review_import(import_, self.context.get("override", NO_OVERRIDE))
        shown = {
            **vars(forecast(review)),
            "understood": review.proposal.understood,
            "errors": review.errors[:MAX_SHOWN],
            "faults": review.faults[:MAX_SHOWN],
            "warnings": review.warnings[:MAX_SHOWN],
            "questions": review.matching.questions,
            "newcomers": review.matching.newcomers,
            "undated": review.undated,
            "displaced": [season.pk for season in review.displaced],
        }
        return ImportPreviewSerializer(shown).data


class ImportUndoingSerializer(DerivedSerializer[undoing.Undoing]):
    """What an undo would remove, if there were no `objections`."""

    exclude = ["rescored", "staying"]
    objections = serializers.SerializerMethodField()

    @extend_schema_field(ProblemSerializer(many=True))
    def get_objections(self, plan: undoing.Undoing) -> Any:
        return ProblemSerializer(self.context["objections"], many=True).data
