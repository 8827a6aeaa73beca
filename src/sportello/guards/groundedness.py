"""The `output_groundedness` guard: a link, address or number that no source holds."""

import re
from collections.abc import Iterator

from sportello.core.reasons import Reason
from sportello.guards.guard import Finding, Guard, Span, Subject
from sportello.guards.identifiers import EMAIL
from sportello.guards.patterns import END

_LINK = (
    r"(?:[a-z]{2,8}://|www\.)[!#-&*-;=?-Z\\^-z~]{1,2000}"
    r"|(?<![a-z0-9.@-])(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}"
    + END
    + r"(?:/[!#-&*-;=?-Z^-z~]{0,2000})?"
)
_FACT = re.compile(
    r"(?P<marker>^[ \t]{0,8}\d{1,2}[.)] |[\[【]\d{1,3}(?: ?[,，] ?\d{1,3}){0,9}[\]】])"
    rf"|(?P<address>{EMAIL.pattern})|(?P<link>{_LINK})"
    r"|(?P<number>\d{1,30}(?:(?:[.,:-]| (?=\d{3}))\d{1,30}){0,8})",
    re.IGNORECASE | re.MULTILINE,
)
_SCHEME = re.compile(r"^(?:https?://)?(?:www\.)?")
_AFTERNOON = re.compile(r"\b(1[3-9]|2[0-3]):(\d\d)\b")
_DIGITS = re.compile(r"\d+")


class OutputGroundedness(Guard):
    verdict = "output_groundedness"
    stage = "output"

    def check(self, subject: Subject) -> Finding | None:
        held: set[str] = set()
        for source in (*subject.sources, *self.setup.public_contacts):
            for kind, value, _ in _facts(source):
                held.update(_implied(kind, value))
        loose = [
            (kind, span)
            for kind, value, span in _facts(subject.text)
            if kind != "marker" and not _is_held(kind, value, held)
        ]
        if not loose:
            return None
        kinds = ", ".join(dict.fromkeys(kind for kind, _ in loose))
        return Finding(Reason("ungrounded", kinds=kinds), [span for _, span in loose])


def _facts(text: str) -> Iterator[tuple[str, str, Span]]:
    """List numbers and citation marks are `marker`s, which claim nothing."""
    for match in _FACT.finditer(text):
        value = match[0].rstrip(".,;:!?*`_")
        yield str(match.lastgroup), value.lower(), Span(match.start(), match.start() + len(value))


def _is_held(kind: str, value: str, held: set[str]) -> bool:
    """A range such as "8:30-17:30" is held when both its ends are."""
    ends = value.split("-") if kind == "number" else [value]
    return _key(kind, value) in held or all(_key(kind, end) in held for end in ends)


def _key(kind: str, value: str) -> str:
    """The same for "1,000" and "1000", "09:00" and "9", and a link with or without its scheme."""
    if kind != "number":
        return _SCHEME.sub("", value).rstrip("/")
    value = re.sub(r"(?<=\d)[ .,](?=\d{3}(?!\d))", "", re.sub(r"[.,:]00(?!\d)", "", value))
    return ".".join(
        part if at else str(int(part[:100])) for at, part in enumerate(_DIGITS.findall(value))
    )


def _implied(kind: str, value: str) -> Iterator[str]:
    """A source that holds a link holds its site, and one that holds "9-17" holds 9 and 17."""
    key = _key(kind, value)
    yield key
    if kind == "link":
        yield from (key.partition("#")[0], key.partition("/")[0])
    elif kind == "address":
        yield key.partition("@")[2]
    else:
        yield "".join(_DIGITS.findall(value)) if re.search("[ -]", value) else key
        yield from (_key("number", part) for part in re.split("[ -]", value) if part)
        for hour, minutes in _AFTERNOON.findall(value):
            yield _key("number", f"{int(hour) - 12}:{minutes}")
