from allauth.mfa.adapter import DefaultMFAAdapter

from pubpoker.branding.models import Brand


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        """An authenticator app takes a colon for the end of the name."""
        return " ".join(Brand.current().name.replace(":", " ").split())
