"""Problems with documents, language models and service status."""

from sportello.core.errors import Code

NO_TEXT = Code("S501", "A document yields no text: it is empty, scanned, locked or damaged.")
UNKNOWN_FORMAT = Code("S502", "A file under documents/ is in a format that is not read.")
BAD_RECORD = Code("S503", "A row or line of a CSV or JSON Lines document cannot be used.")
REPEATED_ID = Code("S504", "Two documents have the same id.")
NO_DOCUMENTS = Code("S505", "The model holds no documents.")
PULL_FAILED = Code("S506", "A site cannot be copied; nothing was changed.")
PARTLY_READ = Code("S507", "Something that a document shows is left out, or may be misread.")
PAGE_MISSED = Code("S508", "A page of a site was not copied.")
STATUS_UNAVAILABLE = Code("S511", "Uptime Kuma cannot be read.")
