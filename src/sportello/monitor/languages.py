"""The monitor's languages: translations, and numbers and dates as each writes them."""

import gettext
from dataclasses import dataclass
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from zoneinfo import ZoneInfo

from babel import Locale, dates, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from sportello.monitor.periods import Grain, is_ambiguous, to_local

LANGUAGES = {"en": "English", "it": "Italiano"}
SOURCE_LANGUAGE = "en"
DASH = "–"

# Babel is slow, and a trend shows the same few hundred numbers again and again.
_format_decimal = lru_cache(maxsize=4096)(numbers.format_decimal)


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Catalogues are compiled when first used, so the package holds only their text."""
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    compiled = BytesIO()
    with files("sportello.monitor").joinpath("locales", f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


def preferred_language(accept_language: str) -> str:
    asked = (part.strip()[:2].lower() for part in accept_language.split(","))
    return next((language for language in asked if language in LANGUAGES), SOURCE_LANGUAGE)


def percent(part: float, whole: float) -> Decimal | None:
    """To one decimal. A share of nothing is undefined, which is not the same as zero."""
    if not whole:
        return None
    return (Decimal(part) * 100 / Decimal(whole)).quantize(Decimal("0.1"), ROUND_HALF_UP)


@dataclass(frozen=True)
class Formats:
    locale: Locale
    zone: ZoneInfo

    def number(self, value: float | Decimal | None, pattern: str = "#,##0.#") -> str:
        return DASH if value is None else _format_decimal(value, pattern, self.locale)

    def compact(self, value: float) -> str:
        return numbers.format_compact_decimal(value, locale=self.locale, fraction_digits=1)

    def score(self, value: float | None) -> str:
        """Other bots choose their own scale, and Babel refuses an enormous number."""
        return self.number(value, "0.000") if abs(value or 0) < 1e15 else str(value)

    def share(self, part: float, whole: float) -> str:
        share = percent(part, whole)
        return DASH if share is None else self.number(share, "#,##0.0") + "%"

    def duration(self, milliseconds: float | None) -> str:
        return DASH if milliseconds is None else f"{self.number(milliseconds)}\u00a0ms"

    def moment(self, stored: datetime) -> str:
        local = to_local(stored, self.zone)
        clock = f"{local:%H:%M:%S %Z}" if is_ambiguous(local) else f"{local:%H:%M:%S}"
        return f"{self.day(local.date())}, {clock}"

    def day(self, day: date) -> str:
        return dates.format_date(day, "medium", self.locale)

    def bucket(self, first_day: date, grain: Grain) -> str:
        skeleton = "yMMM" if grain == "month" else "MMMd"
        return dates.format_date(first_day, self.locale.datetime_skeletons[skeleton], self.locale)
