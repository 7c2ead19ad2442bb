import re

_LOCKS = re.compile(r"^(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)| FOR (NO KEY )?UPDATE")


def locking(queries):
    """Those of the captured queries that would wait for a writer, or make one wait."""
    return [each["sql"] for each in queries if _LOCKS.search(each["sql"])]
