"""The company's name, logo, colour and contact, for everything that shows them."""
