"""The company's logo."""

from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from pubpoker.api.decorators import accepts
from pubpoker.api.parsers import JSONObjectParser
from pubpoker.api.permissions import HeadOfficeOnly
from pubpoker.api.views import ApiViewSet
from pubpoker.branding.api import BrandSerializer
from pubpoker.branding.models import Brand
from pubpoker.branding.services import clean_logo, set_logo
from pubpoker.pictures.api import PictureSerializer


class LogoViewSet(ApiViewSet[Brand]):
    serializer_class = BrandSerializer
    permission_classes = [HeadOfficeOnly]
    parser_classes = [MultiPartParser, JSONObjectParser]

    @accepts(PictureSerializer)
    def replace(self, request: Request) -> Response:
        """Give the company its logo, or another."""
        picture = clean_logo(self.validated()["file"])
        return self.respond(set_logo(actor=self.actor, picture=picture))

    def destroy(self, request: Request) -> None:
        """Remove the company's logo, if it has one."""
        set_logo(actor=self.actor)
