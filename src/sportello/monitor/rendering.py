"""Templates and static files."""

import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from sportello.core.commands import DOUBT
from sportello.core.jsontext import JsonObject, dumps
from sportello.core.names import SESSION_METADATA_SLOT
from sportello.core.reasons import REASONS, recognised
from sportello.dialogue.notes import is_note
from sportello.monitor import labels
from sportello.monitor.languages import DASH, LANGUAGES, translations


@cache
def templates(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader("sportello.monitor"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=["jinja2.ext.i18n"],
    )
    gettext = translations(language).gettext
    extended: Any = environment
    extended.install_gettext_translations(translations(language), newstyle=True)
    environment.globals |= {"labels": labels, "languages": LANGUAGES, "dash": DASH, "tab": None}
    environment.globals["doubt"] = DOUBT
    environment.filters |= {
        "as_text": _as_text,
        "as_fraction": _as_fraction,
        "with_bold": _with_bold,
        "own_slots": own_slots,
        "named": lambda names, key: gettext(names[key]) if key in names else key or "",
        "reason": partial(_reason, gettext),
    }
    return environment


@cache
def asset_version(name: str) -> str:
    """Changes with the file, so that no browser keeps an old one after an upgrade."""
    content = files("sportello.monitor").joinpath("static", name).read_bytes()
    return hashlib.sha256(content).hexdigest()[:10]


def _reason(gettext: Callable[[str], str], recorded: JsonObject | str | None) -> str:
    """From a step's detail, or from bare text. One with no known code stays as it is."""
    detail: JsonObject = recorded if isinstance(recorded, dict) else {"reason": recorded}
    text = str(detail.get("reason") or "")
    why = detail.get("why") or recognised(text) or {}
    try:
        return gettext(REASONS[why["code"]]).format_map(why)
    except KeyError:
        return text


def _as_fraction(value: object) -> float:
    """A confidence can come from a payload or an API call, so it may be anything."""
    return min(max(value, 0), 1) if isinstance(value, int | float) else 0


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else dumps(value).decode()


def _with_bold(text: str, is_verbatim: bool = False) -> Markup:
    """Every answer from documents has a heading in Markdown's bold. Nothing else is markup."""
    if is_verbatim:
        return escape(text)
    return Markup(re.sub(r"\*\*([^*\s][^*\n]*)\*\*", r"<strong>\1</strong>", str(escape(text))))


def own_slots(slots: Mapping[str, Any]) -> JsonObject:
    """Without what the engine keeps for itself."""
    return {
        name: value
        for name, value in slots.items()
        if name != SESSION_METADATA_SLOT and not is_note(name)
    }
