"""The server's own log, as text or as JSON lines."""

import json
import logging
from datetime import UTC, datetime

from sportello.core.errors import Place
from sportello.runtime.codes import CANNOT_WRITE
from sportello.server.settings import ServerSettings


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure_logs(settings: ServerSettings) -> None:
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    if settings.log_file:
        try:
            handlers.append(logging.FileHandler(settings.log_file, encoding="utf-8"))
        except OSError as error:
            message = f"The log file cannot be written: {error.strerror}."
            raise CANNOT_WRITE.error(message, Place(str(settings.log_file))) from None
    text = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")
    for handler in handlers:
        handler.setFormatter(JsonFormatter() if settings.log_format == "json" else text)
    # Libraries stay at warnings: below that they log addresses, and those can hold tokens.
    logging.basicConfig(handlers=handlers, level=logging.WARNING, force=True)
    for name in ("sportello", "actions"):
        logging.getLogger(name).setLevel(settings.log_level.upper())
