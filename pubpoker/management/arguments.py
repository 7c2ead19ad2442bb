"""What the commands accept, checked before they change anything."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.forms import EmailField

MAX_EMAIL_LENGTH = 254


def email_address(text: str) -> str:
    try:
        return str(EmailField(max_length=MAX_EMAIL_LENGTH).clean(text))
    except ValidationError as error:
        detail = f"“{text}” is not an e-mail address, such as you@example.com"
        raise ArgumentTypeError(detail) from error


def number_up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"“{text}” is not a whole number from 1 to {most}")
        return int(text)

    return number


port_number = number_up_to(65535)
