"""Problems with the database, and with what goes in and out of it."""

from sportello.core.errors import Code

BAD_DATABASE_URL = Code("S601", "A database URL cannot be read or names an unsupported database.")
NEWER_DATABASE = Code("S602", "The database was written by a newer release.")
FOREIGN_LOG_TABLE = Code("S603", "An existing ril_interactions table lacks columns.")
NOT_SERVED = Code("S604", "A tracker_store, lock_store or event_broker is not used.")
QUERY_TOO_SLOW = Code("S605", "A reading query ran past its time limit.")
LOG_DATABASE_DOWN = Code("S606", "The separate log database cannot be written.")
NO_RASA_EVENTS = Code("S607", "The database to import from has no Rasa events table.")
BAD_IMPORTED_ROW = Code("S608", "A row of Rasa's events table cannot be read and is left out.")
IMPORT_CONFLICT = Code("S609", "A conversation to import already has a different history.")
NO_DATABASE = Code("S610", "There is no database file at the given path.")
UNKNOWN_CONVERSATION = Code("S611", "Nothing is stored under a conversation id.")
CANNOT_WRITE_EXPORT = Code("S612", "The export file cannot be written.")
NARROW_ENCODING = Code("S613", "The database's text encoding cannot hold every character.")
