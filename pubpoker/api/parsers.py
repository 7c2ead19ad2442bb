from collections.abc import Mapping
from typing import IO, Any

import msgspec
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser

from pubpoker.pages.limits import MAX_ANONYMOUS_BODY


class JSONObjectParser(BaseParser):
    """One JSON object in UTF-8. Unlike `json`, msgspec refuses NaN and lone surrogates."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        content = stream.read()
        if len(content) > MAX_ANONYMOUS_BODY and not (parser_context or {})["request"].auth:
            raise ParseError(f"With no token, send at most {MAX_ANONYMOUS_BODY // 2**20} MB.")
        try:
            return msgspec.json.decode(content, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ParseError(f"Send one JSON object, in UTF-8. {error}") from error
