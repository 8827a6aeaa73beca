"""Problems with extracting values."""

from sportello.core.errors import Code

UNKNOWN_DIMENSION = Code("S360", "A dimension is not built in, and no Duckling server is used.")
NO_DUCKLING_SERVER = Code("S361", "A Duckling server is needed, but no `url` names one.")
DUCKLING_FAILED = Code("S362", "The Duckling server is down, too slow or gave a wrong answer.")
