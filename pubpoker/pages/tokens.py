"""The hidden fields of a form that posts, which are new for each reader and each visit."""

from secrets import token_urlsafe

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pubpoker.idempotency.keys import FIELD

TOKENS_GO_HERE = SafeString("<!--tokens-->")
"""Nobody can type this onto a page, since an angle bracket in their text is escaped."""

_HIDDEN = '<input type="hidden" name="{}" value="{}">'


def form_key() -> SafeString:
    """Goes beside `csrf_token`, and makes a second submit of that form harmless."""
    return format_html(_HIDDEN, FIELD, token_urlsafe(16))


def tokens_after_cache() -> SafeString:
    """Stands for `csrf_token` and `form_key` in the one form that a cached page may have."""
    return TOKENS_GO_HERE


def with_tokens(response: HttpResponse, request: HttpRequest) -> HttpResponse:
    before, found, after = response.content.partition(TOKENS_GO_HERE.encode())
    if found:
        fields = format_html(_HIDDEN, "csrfmiddlewaretoken", get_token(request)) + form_key()
        response.content = before + fields.encode() + after
    return response
