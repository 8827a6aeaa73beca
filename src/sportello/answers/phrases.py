"""What the help desk says in its own words."""

from sportello.core.phrases import Phrase

NO_ANSWER = Phrase(
    "utter_no_answer",
    "I could not find that in the help pages. Could you put it another way?",
    "Non l'ho trovato nelle pagine di aiuto. Puoi dirlo in un altro modo?",
    "我在帮助文档中没有找到相关内容。可以换个说法吗？",
)
NO_ANSWER_CONTACT = Phrase(
    "utter_no_answer_contact",
    "I could not find that in the help pages. You can reach the help desk at {contact}.",
    "Non l'ho trovato nelle pagine di aiuto. Puoi contattare l'assistenza: {contact}.",
    "我在帮助文档中没有找到相关内容。您可以联系服务台：{contact}。",
)
GREETING = Phrase(
    "utter_greet",
    "Hello! What would you like to know?",
    "Ciao! Che cosa vuoi sapere?",
    "您好！您想了解什么？",
)
WELCOME = Phrase("utter_welcome", "You're welcome.", "Di niente.", "不客气。")
SOURCE = Phrase("utter_source", "Source: {source}", "Fonte: {source}", "来源：{source}")
