"""A form or an API request that is sent twice is carried out once."""
