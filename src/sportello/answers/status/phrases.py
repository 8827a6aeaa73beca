"""What is said about services. `{service}` is a monitor's name."""

from sportello.core.phrases import Phrase

STATUSES = {
    "up": Phrase(
        "utter_service_up", "{service} is up.", "{service}: funziona.", "{service}运行正常。"
    ),
    "down": Phrase(
        "utter_service_down",
        "{service} is down.",
        "{service}: non funziona.",
        "{service}目前中断。",
    ),
    "pending": Phrase(
        "utter_service_pending",
        "{service} is pending: its last check failed and is being repeated.",
        "{service}: in verifica, l'ultimo controllo è fallito e viene ripetuto.",
        "{service}状态待确认：上次检查失败，正在重试。",
    ),
    "maintenance": Phrase(
        "utter_service_maintenance",
        "{service} is under maintenance.",
        "{service}: in manutenzione.",
        "{service}正在维护。",
    ),
    "unknown": Phrase(
        "utter_service_unknown",
        "The status of {service} is unknown: there is no recent check.",
        "{service}: stato sconosciuto, non c'è un controllo recente.",
        "{service}状态未知：最近没有检查记录。",
    ),
}
ALL_UP = Phrase(
    "utter_services_up",
    "All the services that I can check are up.",
    "Tutti i servizi che posso controllare funzionano.",
    "我能检查的服务都运行正常。",
)
WHICH = Phrase(
    "utter_which_service",
    "Which one do you mean: {services}?",
    "Quale intendi: {services}?",
    "您指的是哪一个：{services}？",
)
NOT_MONITORED = Phrase(
    "utter_service_not_monitored",
    "I do not know the status of that service. I can check: {services}.",
    "Non conosco lo stato di quel servizio. Posso controllare: {services}.",
    "我不知道该服务的状态。我可以检查：{services}。",
)
CANNOT_CHECK = Phrase(
    "utter_status_unavailable",
    "I could not check the status just now. Please try again in a few minutes.",
    "Non ho potuto controllare lo stato dei servizi. Riprova tra qualche minuto.",
    "我暂时无法检查服务状态，请几分钟后再试。",
)
SAMPLE = Phrase(
    "utter_status_sample",
    "(Sample status, not live data.)",
    "(Stato di esempio, non sono dati reali.)",
    "（示例状态，并非实时数据。）",
)
