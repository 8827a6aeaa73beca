"""How a language and region write numbers, dates and hours."""

import re
from typing import NamedTuple

_DECIMAL_POINT_LANGUAGES = {"en", "zh", "ja", "ko", "he", "hi", "th", "ar", "bn", "ta", "sw", "ga"}
_DECIMAL_POINT_REGIONS = {"MX", "US", "CH"}
_MONTH_FIRST_REGIONS = {"", "US", "CA", "PH"}


class Locale(NamedTuple):
    language: str
    region: str

    @classmethod
    def parse(cls, name: str) -> "Locale":
        """Reads `en`, `en_GB`, `en-gb`, `zh-Hans-CN` and `it_IT.UTF-8`."""
        language, *rest = re.split(r"[-_.]", name.strip())
        return cls(language.lower(), next((part.upper() for part in rest if len(part) == 2), ""))

    def __str__(self) -> str:
        return "_".join(filter(None, self))

    @property
    def has_decimal_comma(self) -> bool:
        if self.region in _DECIMAL_POINT_REGIONS:
            return False
        return self.language not in _DECIMAL_POINT_LANGUAGES

    @property
    def has_month_first(self) -> bool:
        return self.language == "zh" or (
            self.language == "en" and self.region in _MONTH_FIRST_REGIONS
        )

    @property
    def has_year_first(self) -> bool:
        return self.language == "zh"

    @property
    def is_twelve_hour(self) -> bool:
        return self.language != "it"
