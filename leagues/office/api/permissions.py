from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from leagues import access
from pubpoker.api.overrides import sends_override


class OfficeOnly(BasePermission):
    """Head office, and regional managers, whom the view must keep to their own regions."""

    message = access.OFFICE_ONLY

    def has_permission(self, request: Request, view: APIView) -> bool:
        if access.is_head_office(request.user):
            return True
        return access.has_office(request.user) and not sends_override(request)
