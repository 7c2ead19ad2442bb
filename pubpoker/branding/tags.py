"""Tags and filters for every template. Pages and mail both have `brand` in their context."""

from django import template
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from pubpoker.branding import addresses
from pubpoker.branding.models import Brand
from pubpoker.branding.rules.contacts import contact_parts, sends_to_head_office

register = template.Library()
register.filter(addresses.stylesheet_path)
register.filter(addresses.icon_path)
register.filter(addresses.favicon_path)
register.filter(addresses.mark_path)


@register.filter
def linked_contact(brand: Brand) -> SafeString:
    return with_links(brand.contact)


@register.filter
def with_links(contact: str) -> SafeString:
    parts = [
        format_html('<a href="{}">{}</a>', target, text) if target else text
        for text, target in contact_parts(contact)
    ]
    return format_html_join("", "{}", zip(parts))


@register.simple_tag(takes_context=True)
def head_office(context: template.Context) -> str:
    """Those two words, and how to reach them if they have said."""
    brand: Brand = context["brand"]
    if not brand.contact:
        return "head office"
    if context.autoescape:
        return format_html("head office ({})", linked_contact(brand))
    return f"head office ({brand.contact})"


@register.filter
def with_contact(message: str, brand: Brand) -> SafeString:
    """A service's message, and the contact if the reader now needs it."""
    words = linebreaksbr(message, autoescape=True)
    if sends_to_head_office(words) and brand.contact:
        return format_html("{} Contact: {}", words, linked_contact(brand))
    return SafeString(words)
