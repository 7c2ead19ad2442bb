from django.conf import settings
from django.http import HttpRequest


def mail_server(request: HttpRequest) -> dict[str, bool]:
    return {"has_mail_server": settings.HAS_MAIL_SERVER}
