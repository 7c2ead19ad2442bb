"""What publishing a draft would do."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from leagues.api.results import PartSerializer
from leagues.models import Draft
from leagues.models.games import STATUS_CHOICES
from leagues.rules.matching import Question
from leagues.rules.people import Person
from leagues.services.drafts import Review, review_draft
from leagues.services.previews import (
    PreviewedGame,
    PreviewedLine,
    outlook,
    previewed_changes,
)
from pubpoker.api.errors import ProblemSerializer
from pubpoker.api.fields import NumberField, PageField
from pubpoker.problems import NO_OVERRIDE


class PersonSerializer(serializers.Serializer[Person]):
    id = serializers.CharField(help_text="A stand-in, for someone who is not yet a player.")
    name = serializers.CharField()


class QuestionSerializer(serializers.Serializer[Question]):
    """Is `name` one of the suggestions, or someone new?"""

    key = serializers.CharField()
    name = serializers.CharField()
    suggestions = PersonSerializer(many=True)
    answer = serializers.CharField(allow_null=True)


class PreviewedPlacingSerializer(serializers.Serializer[PreviewedLine]):
    player = serializers.CharField(source="finish.player", allow_null=True)
    name = serializers.CharField(allow_null=True)
    written_as = serializers.CharField(allow_blank=True, help_text="If that was not `name`.")
    place = serializers.IntegerField(source="finish.place", allow_null=True)
    points = NumberField(source="score.points")
    parts = PartSerializer(source="score.parts", many=True)
    is_new = serializers.BooleanField()
    in_question = serializers.BooleanField()


class PreviewedGameSerializer(serializers.Serializer[PreviewedGame]):
    played_on = serializers.DateField(source="plan.entry.result.played_on", allow_null=True)
    week = serializers.CharField(source="plan.week.pk", allow_null=True)
    status = serializers.ChoiceField(STATUS_CHOICES, source="plan.status")
    placings = PreviewedPlacingSerializer(source="lines", many=True)


class PreviewSerializer(serializers.Serializer[Review]):
    games = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField()
    errors = ProblemSerializer(many=True)  # type: ignore[assignment]
    warnings = ProblemSerializer(many=True)
    questions = QuestionSerializer(source="matching.questions", many=True)
    newcomers = PersonSerializer(source="matching.newcomers", many=True)

    @extend_schema_field(PreviewedGameSerializer(many=True))
    def get_games(self, review: Review) -> list[dict[str, Any]]:
        games = outlook(self.context["season"], review).games
        return [PreviewedGameSerializer(game).data for game in games]

    def get_changes(self, review: Review) -> list[str]:
        """For a correction, what it would change."""
        return previewed_changes(review)


class DraftSerializer(serializers.ModelSerializer[Draft]):
    league = serializers.CharField(source="season.league_id")
    url = PageField()
    published_url = PageField("landed_at", allow_null=True)

    class Meta:
        model = Draft
        fields = read_only_fields = [
            "id",
            "season",
            "league",
            "way",
            "played_on",
            "corrects",
            "saved_at",
            "url",
            "published_url",
        ]


class PreviewedDraftSerializer(DraftSerializer):
    preview = serializers.SerializerMethodField(help_text="Null once it is published.")

    class Meta(DraftSerializer.Meta):
        fields = [*DraftSerializer.Meta.fields, "preview"]

    @extend_schema_field(PreviewSerializer(allow_null=True))
    def get_preview(self, draft: Draft) -> dict[str, Any] | None:
        if draft.landed_at:
            return None
        review = review_draft(draft, self.context.get("override", NO_OVERRIDE))
        return PreviewSerializer(review, context={"season": draft.season}).data
