"""The web chat's own words."""

from sportello.core.phrases import base_language

LANGUAGES = ("en", "it", "zh")

_LABELS = {
    "title": ("Assistant", "Assistente", "智能助手"),
    "greeting": ("Hello! How can I help?", "Ciao! Come posso aiutarti?", "你好！有什么可以帮你？"),
    "placeholder": ("Write a message", "Scrivi un messaggio", "输入消息"),
    "send": ("Send", "Invia", "发送"),
    "restart": ("New conversation", "Nuova conversazione", "新对话"),
    "restart_question": (
        "Start a new conversation? You will not see this one again.",
        "Iniziare una nuova conversazione? Questa non sarà più visibile.",
        "要开始新对话吗？当前对话将无法再查看。",
    ),
    "restart_yes": ("Start again", "Ricomincia", "重新开始"),
    "restart_no": ("Keep this one", "Resta in questa", "保留当前对话"),
    "close": ("Close the chat", "Chiudi la chat", "关闭聊天"),
    "conversation": ("Conversation", "Conversazione", "对话"),
    "you": ("You", "Tu", "你"),
    "assistant": ("Assistant", "Assistente", "助手"),
    "operator": ("Operator", "Operatore", "人工客服"),
    "typing": ("Waiting for the reply", "In attesa della risposta", "正在等待回复"),
    "image": ("Picture in the reply", "Immagine nella risposta", "回复中的图片"),
    "up": ("Helpful", "Utile", "有帮助"),
    "down": ("Not helpful", "Non utile", "没有帮助"),
    "not_sent": ("Not sent.", "Non inviato.", "未发送。"),
    "retry": ("Try again", "Riprova", "重试"),
    "too_long": ("Not sent: it is too long.", "Non inviato: è troppo lungo.", "未发送：消息太长。"),
    "too_fast": ("Too many messages at once.", "Troppi messaggi di seguito.", "发送太频繁。"),
    "offline": ("Reconnecting…", "Riconnessione…", "正在重新连接…"),
}


def page_language(*wanted: str) -> str:
    """The first of `wanted` that there are labels for."""
    return next((each for each in map(base_language, wanted) if each in LANGUAGES), LANGUAGES[0])


def labels(language: str) -> dict[str, str]:
    return {name: texts[LANGUAGES.index(language)] for name, texts in _LABELS.items()}
