"""Problems that only commands have."""

from sportello.core.errors import Code

FILES_IN_THE_WAY = Code("S901", "A new project would overwrite files.")
