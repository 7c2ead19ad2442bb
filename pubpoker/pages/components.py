"""Tags for the parts that pages are built from. Their markup is in `templates/parts/`."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pubpoker.shared.phrases import initials

register = template.Library()

AVATAR_TINTS = 6


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """With `as`, lets a template test a block, show it twice or pass it to another tag."""
    return content


@register.simple_block_tag
def card(content: SafeString, heading: object, **options: object) -> SafeString:
    """Its content runs to the edges. It may have a `count`, `note`, `id` and `heading_id`."""
    return render_to_string("parts/card.html", {"content": content, "heading": heading, **options})


@register.simple_block_tag
def list_card(content: SafeString, heading: object, **options: object) -> str:
    """A card of `li` rows, or nothing if there are none."""
    rows = format_html('<ul class="rows">{}</ul>', content)
    return card(rows, heading, **options) if content.strip() else ""


@register.simple_block_tag
def text_card(content: SafeString, heading: object, **options: object) -> SafeString:
    """A card with a margin round its content."""
    return card(content, heading, padded=True, **options)


@register.simple_block_tag
def rows(content: SafeString, empty: str = "") -> str:
    """`li` rows with no heading. If there are none, it says `empty`."""
    if content.strip():
        return format_html('<ul class="card flush rows">{}</ul>', content)
    return empty and format_html('<p class="empty">{}</p>', empty)


@register.simple_block_tag
def row(content: SafeString) -> SafeString:
    """A row of a list, with nothing at its side."""
    return format_html("<li><div>{}</div></li>", content)


@register.simple_block_tag
def table(content: SafeString, subject: str, *numbers: str, rank: str = "") -> SafeString:
    """`tr` rows under the headings of a `rank`, what each row is about, and its numbers."""
    headings = {"rank": rank, "subject": subject, "numbers": numbers}
    return render_to_string("parts/table.html", {"content": content, **headings})


@register.simple_block_tag(takes_context=True)
def search_results(context: template.Context, content: SafeString, label: str) -> SafeString:
    """A search box, what it narrows, and the links to the other pages of `page`."""
    with context.push(content=content, label=label):
        return context.template.engine.get_template("parts/search_results.html").render(context)  # type: ignore[union-attr]


@register.simple_tag
def avatar(name: object) -> SafeString:
    """Initials in a circle, whose colour follows from them. Put the name itself beside it."""
    return _avatar(initials(str(name)))


@lru_cache(maxsize=1024)
def _avatar(letters: str) -> SafeString:
    tint = sum(map(ord, letters)) % AVATAR_TINTS
    # They are drawn from an attribute, so that copying or searching the page gives the name alone.
    return format_html(
        '<span class="avatar tint-{}" data-initials="{}" aria-hidden="true"></span>', tint, letters
    )
