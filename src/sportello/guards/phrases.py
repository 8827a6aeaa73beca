"""What is said in place of a blocked message or answer."""

from sportello.core.phrases import Phrase

REFUSED = Phrase(
    "utter_guard_refused",
    "I cannot help with that message. Is there something else you need?",
    "Non posso aiutarti con questo messaggio. Ti serve altro?",
    "我无法处理这条消息。还有其他需要帮助的吗？",
)
TOO_LONG = Phrase(
    "utter_guard_message_length",
    "That message is too long for me. Could you say it in a few sentences?",
    "Il messaggio è troppo lungo. Puoi riassumerlo in poche frasi?",
    "这条消息太长了，请用几句话说明。",
)
PERSONAL = Phrase(
    "utter_guard_personal_data",
    "Your message seems to contain personal data. Please send it again without it.",
    "Il messaggio sembra contenere dati personali. Per favore riscrivilo senza.",
    "您的消息似乎包含个人信息，请删除后重新发送。",
)
OFFENSIVE = Phrase(
    "utter_guard_offensive_input",
    "I would like to help. Please tell me the problem without offensive language.",
    "Vorrei aiutarti. Per favore descrivi il problema senza termini offensivi.",
    "我很愿意帮助您，请使用文明用语描述问题。",
)
WITHHELD = Phrase(
    "utter_guard_answer_withheld",
    "I cannot give you a safe answer to that here. Please contact the help desk.",
    "Qui non posso darti una risposta sicura. Per favore contatta l'assistenza.",
    "我无法在这里给出可靠的回答，请联系服务台。",
)
UNCHECKED = Phrase(
    "utter_guard_error",
    "I cannot handle that right now. Please try again later.",
    "In questo momento non posso occuparmene. Riprova più tardi.",
    "我暂时无法处理，请稍后再试。",
)
