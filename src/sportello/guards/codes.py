"""Problems with guards."""

from sportello.core.errors import Code

BAD_GUARD = Code("S550", "A guard cannot be set up.")
GUARD_CRASHED = Code("S551", "A guard failed, so the message or the answer was refused.")
WITHHELD_PAGES = Code(
    "S552", "Documents hold personal data, so answers that quote them are withheld."
)
