"""A school's network. Under any name but localhost, a browser withholds all that needs HTTPS."""

import socket

SCHOOL_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"
SCHOOL_RESOLVER = f"--host-resolver-rules=MAP {SCHOOL_NAME} 127.0.0.1"


def at_school(address):
    return address.replace("127.0.0.1", SCHOOL_NAME)
