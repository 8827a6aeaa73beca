"""Problems with stories, rules and policies."""

from sportello.core.errors import Code

CONTRADICTION = Code("S401", "A rule contradicts another rule or a story.")
STORY_CONFLICT = Code("S402", "Two stories go on differently from the same situation.")
TOO_MANY_PATHS = Code("S403", "A story has so many combinations that only some were learned.")
UNKNOWN_POLICY = Code("S404", "A policy cannot be used, and was left out.")
RULES_UNUSED = Code("S405", "The project has rules, but no RulePolicy.")
UNKNOWN_FALLBACK = Code("S406", "The fallback action is not in the domain.")
