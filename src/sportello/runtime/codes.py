"""Problems with models, training and turns."""

from sportello.core.errors import Code

NO_MODEL = Code("S701", "There is no model file.")
BAD_MODEL = Code("S702", "A file is not a whole Sportello model.")
NEWER_MODEL = Code("S703", "A model was written by a newer release.")
CANNOT_WRITE = Code("S704", "A file cannot be written.")
UNKNOWN_NAME = Code("S705", "A request names an intent or action that the domain lacks.")
UNLISTED_ACTION = Code("S706", "An action has code, but the domain does not list it.")
MODEL_NOT_CALLED = Code("S707", "A language model that the project names cannot be called.")
NO_DOCUMENTS_FOUND = Code("S708", "A refresh finds no document to answer from.")
MODEL_CHANGED = Code("S709", "The model was changed during a refresh of its documents.")
WRONG_PASSWORD = Code("S711", "A user name or password is wrong.")
BAD_ACCOUNT = Code("S712", "An account's name or password cannot be used.")
NO_ACCOUNT = Code("S713", "There is no account of that name.")
RATE_LIMITED = Code("S714", "A client has sent too many messages or wrong passwords.")
