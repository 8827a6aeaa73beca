"""Problems with the pipeline and the examples that it learns from."""

from sportello.core.errors import Code

UNUSABLE_COMPONENT = Code("S310", "A pipeline component is unknown or needs Rasa, and is skipped.")
COMPONENT_FAILED = Code("S311", "A project's own pipeline component raised an exception.")
BAD_PATTERN = Code("S312", "A regex is not valid, and is skipped.")
ENTITY_WITHOUT_EXAMPLES = Code("S313", "An entity that spaCy used to find has no examples.")
MISALIGNED_ENTITY = Code("S314", "An entity's mark-up starts or ends inside a word.")
UNKNOWN_DIMENSION = Code("S360", "A dimension is not built in, and no Duckling server is used.")
NO_DUCKLING_SERVER = Code("S361", "A Duckling server is needed, but no `url` names one.")
DUCKLING_FAILED = Code("S362", "The Duckling server is down, too slow or gave a wrong answer.")
