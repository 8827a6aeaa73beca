"""The base of settings that a `SPORTELLO_*` variable can give."""

from typing import Any, Self

from pydantic import ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from sportello.core.codes import BAD_SETTING
from sportello.core.errors import Problems, SportelloError


class EnvironmentSettings(BaseSettings):
    """Values passed in come from files, so a variable wins over them."""

    model_config = SettingsConfigDict(env_prefix="SPORTELLO_", env_ignore_empty=True, frozen=True)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @classmethod
    def variable(cls, setting: str) -> str:
        return f"{cls.model_config['env_prefix']}{setting}".upper()

    @classmethod
    def load(cls, **from_files: Any) -> Self:
        """Like calling the class, but a wrong value is a problem that names its variable."""
        faults = Problems()
        try:
            return cls(**{key: value for key, value in from_files.items() if value is not None})
        except ValidationError as error:
            for fault in error.errors():
                name = str(fault["loc"][0]) if fault["loc"] else "settings"
                faults.error(BAD_SETTING, f"{name} ({cls.variable(name)}): {fault['msg']}.")
        raise SportelloError(*faults)
