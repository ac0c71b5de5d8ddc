"""What the tests of stored files share."""

from tilewright.session.saves.old_formats import released_hash


def hash_of(session):
    """The hash as the releases so far worked it out, which is the one in their files."""
    return released_hash(session.setup, session.world)
