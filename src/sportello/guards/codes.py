"""Problems with guards."""

from sportello.core.errors import Code

BAD_GUARD = Code("S550", "A guard cannot be set up.")
GUARD_CRASHED = Code("S551", "A guard failed, so the message or the answer was refused.")
