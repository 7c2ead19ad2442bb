"""Permissions for what belongs to no league."""

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from pubpoker.accounts.models import User
from pubpoker.api.overrides import sends_override


class HeadOfficeOnly(BasePermission):
    message = "Only head office can do that."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, User) and request.user.is_head_office


class HeadOfficeWrites(HeadOfficeOnly):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)


class HeadOfficeOverrides(HeadOfficeOnly):
    message = "You cannot override a rule here."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return super().has_permission(request, view) or not sends_override(request)
