"""Problems with a project's custom actions and operations."""

from sportello.core.errors import Code

IMPORT_FAILED = Code("S450", "A file of actions or operations cannot be imported.")
BAD_ACTION = Code("S451", "A class or function cannot be used as an action, tool or operation.")
DUPLICATE_ACTION = Code("S452", "Two actions have the same name; the later one is used.")
COGNITOR_IMPORT = Code("S453", "An operation imports Cognitor's base class.")
UNKNOWN_OPERATION = Code("S454", "A rule or conversation names an operation that does not exist.")
DEPENDENCIES_FAILED = Code("S455", "The project's `@dependencies` function raised an error.")
NO_ACTIONS = Code("S456", "There are no actions to serve, or a tool names none.")
