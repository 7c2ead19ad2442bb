"""Every failure answers `{"type": …, "errors": [{"code", "detail", "attr"}]}`."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import JsonResponse
from drf_standardized_errors import formatter, handler
from drf_standardized_errors.types import CLIENT_ERROR, SERVER_ERROR, VALIDATION_ERROR, Error
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response

from pubpoker.pages.limits import limit_passed
from pubpoker.shared.disk import is_busy, is_out_of_space
from pubpoker.shared.problems import Problem, Refused

STALE_VERSION = "stale_version"


class ProblemSerializer(serializers.Serializer[Problem]):
    code = serializers.CharField()
    detail = serializers.CharField()
    attr = serializers.CharField(allow_null=True, help_text="The field that it is about, if any.")


class FailureSerializer(serializers.Serializer[Any]):
    type = serializers.ChoiceField(["validation_error", "client_error", "server_error"])
    errors = ProblemSerializer(many=True)  # type: ignore[assignment]


def problem_response(*problems: Problem, **extra: str) -> Response:
    """409 when mending the input would not help, and otherwise 400."""
    stale = any(problem.code == STALE_VERSION for problem in problems)
    conflict = stale or all(problem.conflict for problem in problems)
    body = {
        "type": CLIENT_ERROR if conflict else VALIDATION_ERROR,
        "errors": [ProblemSerializer(problem).data for problem in problems],
        **extra,
    }
    return Response(body, status.HTTP_409_CONFLICT if conflict else status.HTTP_400_BAD_REQUEST)


def error_response(status_code: int, code: str, detail: str) -> JsonResponse:
    """The same body, for middleware and handlers that answer outside an API view."""
    kind = SERVER_ERROR if status.is_server_error(status_code) else CLIENT_ERROR
    errors = [{"code": code, "detail": detail, "attr": None}]
    return JsonResponse({"type": kind, "errors": errors}, status=status_code)


class ExceptionHandler(handler.ExceptionHandler):
    def run(self) -> Response | None:
        if is_out_of_space(self.exc) or is_busy(self.exc):
            return None  # The site's handler of server errors explains these.
        return (
            problem_response(*self.exc.problems) if isinstance(self.exc, Refused) else super().run()
        )

    def convert_known_exceptions(self, exc: Exception) -> Exception:
        if isinstance(exc, PermissionDenied):
            return exceptions.PermissionDenied(str(exc) or None)
        if isinstance(exc, SuspiciousOperation):
            return exceptions.ParseError(limit_passed(exc) or "That request is too big to read.")
        return super().convert_known_exceptions(exc)


class ExceptionFormatter(formatter.ExceptionFormatter):
    def get_errors(self) -> list[Error]:
        """A fault in a whole list or object is given its name, not `name.non_field_errors`."""
        return [
            replace(
                error, attr=(error.attr or "").removesuffix("non_field_errors").strip(".") or None
            )
            for error in super().get_errors()
        ]
