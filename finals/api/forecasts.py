from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from finals.queries.forecasts import Forecast, forecasts
from leagues.office.api.figures import FiguresBase


class SeatForecastSerializer(serializers.Serializer[Forecast]):
    region = serializers.CharField(source="region.pk")
    regional = serializers.CharField(source="regional.pk", allow_null=True)
    awarded = serializers.IntegerField()
    to_come = serializers.IntegerField(help_text="If each league still to join fills its places.")
    qualifiers = serializers.IntegerField()
    national_seats = serializers.IntegerField()


class ForecastViewSet(FiguresBase):
    serializer_class = SeatForecastSerializer

    def list(self, request: Request, pk: str) -> Response:
        """The seats that each of the round's regionals is heading for."""
        return self.paginate(forecasts(self.figures))
