"""Using a page as a person does: by the words of its links, and its own hidden fields."""

import re
from html import unescape

from django.utils.html import strip_tags

from pubpoker.idempotency.keys import FIELD


def link_in(page, words):
    links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.S)
    address = next(unescape(to) for to, text in links if words in unescape(strip_tags(text)))
    return page.wsgi_request.path + address if address.startswith("?") else address


def follow(page, words):
    return page.client.get(link_in(page, words), follow=True)


def submit(page, **fields):
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
    hidden.pop(FIELD, None)  # So that a repeat reaches the view, as one from a second phone does.
    return page.client.post(page.wsgi_request.get_full_path(), hidden | fields, follow=True)


def values_on(page):
    """What its form would send if nothing were changed."""
    values = {field.name: field.value() for field in page.context["form"]}
    return {name: value for name, value in values.items() if value is not None}
