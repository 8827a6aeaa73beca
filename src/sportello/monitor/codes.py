"""The monitor's problems."""

from sportello.core.errors import Code

NOT_A_LOG = Code("S860", "The table is missing, or lacks columns of `ril_interactions`.")
UNREADABLE_SECRET = Code("S861", "A saved password was encrypted with another key.")
CANNOT_TEACH = Code(
    "S862", "A file of examples, answers or tests that Review keeps cannot be changed."
)
