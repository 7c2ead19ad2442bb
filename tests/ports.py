import random
import socket
from contextlib import suppress


def free_port():
    """One below the range from which outgoing connections take theirs, so it stays free."""
    for port in random.SystemRandom().sample(range(10_000, 32_768), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("There is no free port.")
