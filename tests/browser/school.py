"""A school's network. Under any name but localhost, a browser withholds all that needs HTTPS."""

SCHOOL_NAME = "deckhand.test"
SCHOOL_RESOLVER = f"--host-resolver-rules=MAP {SCHOOL_NAME} 127.0.0.1"


def at_school(address):
    return address.replace("127.0.0.1", SCHOOL_NAME)
