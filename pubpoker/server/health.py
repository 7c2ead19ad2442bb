from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from leagues.office.queries.upkeep import upkeep_warnings
from pubpoker.shared import disk


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """200 while this process can reach its database, and has room to write."""
    if disk.is_full():
        return JsonResponse({"database": "full"}, status=503)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "up"})


@login_not_required
@never_cache
def jobs_health(request: HttpRequest) -> JsonResponse:
    """200 while the sweep runs and mail goes out. It is for alerts, and not for restarts."""
    try:
        faults = [each.code for each in upkeep_warnings()]
    except DatabaseError:
        faults = ["database_down"]
    return JsonResponse({"faults": faults}, status=503 if faults else 200)
