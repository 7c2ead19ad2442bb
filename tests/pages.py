import html
import re

from django.utils.html import strip_tags


def text_of(response):
    """What a person reads on the page, on one line."""
    body = re.sub(r"<(script|head)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(body.replace("<", " <"))).split())
