"""Problems with text encoders."""

from sportello.core.errors import Code

ENCODER_UNAVAILABLE = Code("S301", "A text encoder cannot be found or downloaded.")
BAD_ENCODER = Code("S302", "A text encoder's files cannot be loaded.")
