import html
import re
from dataclasses import is_dataclass

from django.forms import BaseForm
from django.test.utils import ContextList
from django.utils.html import strip_tags

from pubpoker.shared.problems import Problem


def text_of(response):
    """What a person reads on the page, on one line."""
    body = re.sub(r"<(script|head)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(strip_tags(body.replace("<", " <"))).split())


def notices_of(response):
    """The level of each notice on the page, such as "success" or "error", from the top."""
    return re.findall(r'class="notice (\w+)"(?![^>]* hidden)', response.text)


def codes_of(response):
    """The codes of the form errors and the `Problem`s whose words are on the page."""
    contexts = response.context if isinstance(response.context, ContextList) else [response.context]
    values = [value for context in contexts for value in context.flatten().values()]
    text = text_of(response)
    return {code for code, words in _errors_in(values) if " ".join(words.split()) in text}


def _errors_in(value):
    if isinstance(value, Problem):
        yield value.code, value.detail
    elif isinstance(value, BaseForm):
        for errors in value.errors.as_data().values():
            yield from ((error.code, words) for error in errors for words in error.messages)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _errors_in(each)
    elif is_dataclass(value):
        yield from _errors_in([getattr(value, name, ()) for name in ("errors", "warnings")])
