"""A part of a settings file, kept raw until the package that owns it reads it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sportello.core.codes import BAD_SETTING, UNKNOWN_SETTING
from sportello.core.errors import Place, Problems, SportelloError, did_you_mean
from sportello.core.jsontext import JsonObject
from sportello.core.record import Record

Settings = TypeVar("Settings", bound=BaseModel)


class Section(Record):
    data: JsonObject = {}
    file: str = ""
    lines: dict[str, int] = {}
    """The line of each key by its dotted path, such as `llm.url`; `""` is the section's own."""

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def get(self, key: str, default: Any = None) -> Any:
        value = self.data.get(key)
        return default if value is None else value

    def place(self, *path: str | int) -> Place | None:
        """The line of a key, or of the nearest enclosing one that is known."""
        for length in range(len(path), -1, -1):
            if line := self.lines.get(".".join(map(str, path[:length]))):
                return Place(self.file, line)
        return Place(self.file) if self.file else None

    def child(self, key: str) -> "Section":
        """The mapping under `key`; empty when there is none, or only a switch such as `true`."""
        value = self.data.get(key)
        lines = {
            path[len(key) + 1 :]: line
            for path, line in self.lines.items()
            if path == key or path.startswith(f"{key}.")
        }
        return Section(data=value if isinstance(value, dict) else {}, file=self.file, lines=lines)

    def read(self, model: type[Settings], problems: Problems | None = None) -> Settings:
        """Validates the section, raising every wrong value at once with its line.

        With `problems`, keys that `model` does not have are reported there as warnings.
        """
        known = {each.alias or name for name, each in model.model_fields.items()}
        if problems is not None:
            for key in self.data.keys() - known:
                fix = did_you_mean(key, known, "Remove it.")
                problems.warn(UNKNOWN_SETTING, f'"{key}" has no effect.', self.place(key), fix)
        given = {key: self.data[key] for key in known if self.data.get(key) is not None}
        faults = Problems()
        try:
            return model.model_validate(given)
        except ValidationError as error:
            for fault in error.errors():
                path = ".".join(map(str, fault["loc"]))
                faults.error(BAD_SETTING, f"{path}: {fault['msg']}.", self.place(*fault["loc"]))
        raise SportelloError(*faults)
