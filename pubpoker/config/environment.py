"""Reading settings from the environment."""

from typing import Any

import environ


class LiteralEnv(environ.Env):  # type: ignore[misc]
    """django-environ takes a value that begins with `$` for the name of another variable."""

    def get_value(self, var: str, cast: Any = None, *args: Any, **kwargs: Any) -> Any:
        if var in self:
            return self.parse_value(self.ENVIRON[var], cast)
        return super().get_value(var, cast, *args, **kwargs)
