from leagues.office.models.guide import GuideDismissal
from leagues.office.models.landlords import PubApplication, PubContact

__all__ = ["GuideDismissal", "PubApplication", "PubContact"]
