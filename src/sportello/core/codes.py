"""Problems that more than one package raises."""

from sportello.core.errors import Code

BAD_SETTING = Code("S001", "A setting has a value that cannot be used.")
UNKNOWN_SETTING = Code("S002", "A setting is not known and has no effect.")
BAD_EVENT = Code("S003", "An event has an unknown type or a wrong field.")
MISSING_EXTRA = Code("S004", "A feature needs an extra that is not installed.")
BAD_CLASS_PATH = Code("S005", "A class path or entry point cannot be imported.")
MESSAGE_TOO_LONG = Code("S006", "A message is longer than the limit.")
BAD_CONVERSATION_ID = Code("S007", "A conversation id is empty or too long.")
STORE_UNAVAILABLE = Code("S008", "The database cannot be reached or written; nothing was stored.")
CONVERSATION_BUSY = Code("S009", "An earlier turn of the conversation is still running.")
ACTION_FAILED = Code("S010", "A custom action could not be reached, timed out or raised.")
UNREADABLE_FILE = Code("S011", "A file is missing, too large or not text.")
SYSTEM_ERROR = Code("S012", "The operating system refused an operation, such as a write.")
MODEL_FAILED = Code("S510", "The language model gave no usable reply; the turn went on without it.")
