from leagues.office.models.landlords import PubApplication, PubContact

__all__ = ["PubApplication", "PubContact"]
