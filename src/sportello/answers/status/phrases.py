"""What is said about services. `{service}` is a monitor's name."""

from sportello.core.phrases import Phrase

STATUSES = {
    "up": Phrase("utter_service_up"),
    "down": Phrase("utter_service_down"),
    "pending": Phrase("utter_service_pending"),
    "maintenance": Phrase("utter_service_maintenance"),
    "unknown": Phrase("utter_service_unknown"),
}
ALL_UP = Phrase("utter_services_up")
WHICH = Phrase("utter_which_service")
NOT_MONITORED = Phrase("utter_service_not_monitored")
CANNOT_CHECK = Phrase("utter_status_unavailable")
SAMPLE = Phrase("utter_status_sample")
