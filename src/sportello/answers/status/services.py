"""Matches what people call a service to the monitors that watch it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sportello.answers.settings import Status
from sportello.answers.terms import STOPWORDS, is_unspaced, unaccented, words_of
from sportello.core.spelling import closest_word
from sportello.languages import LANGUAGES, table

_ADDRESS = re.compile(r"\w+://\S+|(?:[\w-]+\.)+(?:[a-z]{2,}|\d{1,3}\.\d{1,3})\b\S*", re.I | re.A)
_WORST_FIRST: tuple[Status, ...] = ("down", "pending", "maintenance", "unknown", "up")

_STATUS_WORDS, _GENERAL_WORDS = (
    frozenset(word for each in LANGUAGES for word in table(each, "answers")[name].split())
    for name in ("status_words", "general_words")
)
_FILLER = _STATUS_WORDS.union(_GENERAL_WORDS, *STOPWORDS.values())
_WHAT_ABOUT: str = table("zh", "answers")["what_about"]
_UNSPACED_FILLER = re.compile("|".join(sorted(filter(is_unspaced, _FILLER), key=len, reverse=True)))


class Monitor(NamedTuple):
    name: str
    status: Status
    host: str = ""


@dataclass(frozen=True)
class Service:
    name: str
    """Safe to show: it holds no URL or host name."""
    status: Status
    names: tuple[tuple[str, ...], ...]
    """The words of its name, then of each alias."""


def services_of(monitors: Iterable[Monitor], aliases: Mapping[str, Sequence[str]]) -> list[Service]:
    """Monitors of one name are one service, as healthy as the worst of them.

    A service that has aliases and no monitor is paused or unchecked: its status is unknown.
    """
    called = {_words(name): others for name, others in aliases.items()}
    groups: dict[tuple[str, ...], list[Monitor]] = {}
    for monitor in monitors:
        groups.setdefault(_words(monitor.name), []).append(monitor)
    for name in aliases:
        groups.setdefault(_words(name), [Monitor(name, "unknown")])
    services = []
    for number, (key, group) in enumerate(groups.items(), 1):
        others = called.get(key, ())
        shown = _without_addresses(group[0]) or next(iter(others), f"#{number}")
        status = min((each.status for each in group), key=_WORST_FIRST.index)
        names = dict.fromkeys((_words(shown), key, *map(_words, others)))
        services.append(Service(shown, status, tuple(filter(None, names))))
    return services


def match(text: str, services: Sequence[Service]) -> list[list[Service]]:
    """For each service that the text mentions, the ones that it could be."""
    words = _words(text[:1000])
    known = sorted({word for each in services for name in each.names for word in name})
    said = [w if w in known or w in _FILLER else closest_word(w, known) or w for w in words]
    found: dict[frozenset[str], dict[float, list[Service]]] = {}
    for service in services:
        mentions = [_mention(name, said, is_own=not at) for at, name in enumerate(service.names)]
        for heard, fit in filter(None, mentions):
            found.setdefault(heard, {}).setdefault(fit, []).append(service)
    groups = [
        list(dict.fromkeys(fits[max(fits)]))
        for heard, fits in found.items()
        if not any(heard < longer for longer in found)
    ]
    settled = [group[0] for group in groups if len(group) == 1]
    open_groups = [group for group in groups if not any(each in settled for each in group)]
    return [[each] for each in dict.fromkeys(settled)] + open_groups


def _mention(
    name: tuple[str, ...], said: list[str], *, is_own: bool
) -> tuple[frozenset[str], float] | None:
    """The words of the name that were said, and how well they fit. An alias counts only whole."""
    wanted = {word for word in name if word not in _FILLER} or set(name)
    heard = {
        word
        for word in wanted
        if word in said or (is_unspaced(word) and any(word in run for run in said))
    }
    if heard == wanted or "".join(name) in said:
        return frozenset(wanted), 1.0
    heard |= {
        part
        for run in filter(is_unspaced, said)
        for part in _UNSPACED_FILLER.split(run)
        if len(part) > 1 and any(part in word for word in wanted)
    }
    return (frozenset(heard), 0.5) if heard and is_own else None


def names_nothing(text: str) -> bool:
    """True for "is anything down?", and false for "is the canteen's site down?"."""
    return all(word in _FILLER for word in _words(_UNSPACED_FILLER.sub(" ", text)))


def words_besides(text: str, services: Sequence[Service]) -> list[str]:
    """What the text says apart from naming these services: "and how do I install the VPN?"."""
    known = [word for each in services for name in each.names for word in name]
    words = _words(_UNSPACED_FILLER.sub(" ", text.replace(_WHAT_ABOUT, " ")))
    return [
        word
        for word in words
        if word not in _FILLER
        and not any(word in name for name in known)
        and not closest_word(word, known)
    ]


def asks_for_status(text: str) -> bool:
    return any(
        word in _STATUS_WORDS or (is_unspaced(word) and any(each in word for each in _STATUS_WORDS))
        for word in _words(text)
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(unaccented, words_of(text)))


def _without_addresses(monitor: Monitor) -> str:
    """Kuma proposes the address as a new monitor's name. A plain word such as "vpn" may stay."""
    host = monitor.host.lower() if not monitor.host.isalpha() else ""
    kept = (
        word
        for word in monitor.name.split()
        if not _ADDRESS.search(word) and not (host and host in word.lower())
    )
    return " ".join(kept).strip(" -–:,")
