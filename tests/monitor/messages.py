"""Every text of the monitor that is meant to be translated."""

from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

import sportello.monitor
from sportello.core.reasons import REASONS

PACKAGE = Path(sportello.monitor.__file__).parent


def source_messages():
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    options = {"**.html": {"silent": "false"}}
    found = extract_from_dir(PACKAGE, methods, options, DEFAULT_KEYWORDS)
    return list(dict.fromkeys([*(message for _, _, message, _, _ in found), *REASONS.values()]))
