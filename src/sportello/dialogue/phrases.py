"""What the dialogue engine says for itself. Define the response to reword one."""

from sportello.core.phrases import Phrase

APOLOGY = Phrase(
    "utter_apology",
    "Sorry, something went wrong on my side. Please try again.",
    "Mi dispiace, qualcosa è andato storto. Riprova, per favore.",
    "抱歉，我这边出了点问题，请再试一次。",
)
NOT_UNDERSTOOD = Phrase(
    "utter_default",
    "Sorry, I did not understand that.",
    "Scusa, non ho capito.",
    "抱歉，我没有听懂。",
)
DID_YOU_MEAN = Phrase(
    "utter_ask_affirmation",
    "Did you mean '{intent}'?",
    "Intendevi '{intent}'?",
    "您是指“{intent}”吗？",
)
PLEASE_REPHRASE = Phrase(
    "utter_ask_rephrase",
    "Could you say that another way?",
    "Puoi dirlo in un altro modo?",
    "可以换个说法吗？",
)
YES = Phrase("utter_button_yes", "Yes", "Sì", "是")
NO = Phrase("utter_button_no", "No", "No", "否")
CANCELLED = Phrase(
    "utter_cancelled",
    "All right, I have cancelled that.",
    "Va bene, ho annullato.",
    "好的，已取消。",
)
CONFIRM = Phrase(
    "utter_ask_confirm",
    "Please check:\n{values}\nIs that right?",
    "Controlla, per favore:\n{values}\nÈ tutto corretto?",
    "请确认：\n{values}\n以上信息正确吗？",
)
NOT_A_CHOICE = Phrase(
    "utter_invalid_choice",
    "Please choose one of: {choices}.",
    "Scegli tra: {choices}.",
    "请从以下选项中选择：{choices}。",
)
NOT_A_NUMBER = Phrase(
    "utter_invalid_number", "I need a number here.", "Qui mi serve un numero.", "这里需要一个数字。"
)
TOO_SMALL = Phrase(
    "utter_invalid_min",
    "It must be at least {min}.",
    "Deve essere almeno {min}.",
    "不能小于{min}。",
)
TOO_LARGE = Phrase(
    "utter_invalid_max",
    "It can be at most {max}.",
    "Può essere al massimo {max}.",
    "不能大于{max}。",
)
WRONG_FORMAT = Phrase(
    "utter_invalid_format",
    "That does not look right.",
    "Il formato non sembra corretto.",
    "格式似乎不对。",
)
NOT_IN_FUTURE = Phrase(
    "utter_invalid_future",
    "I need a date in the future.",
    "Mi serve una data futura.",
    "请提供一个将来的日期。",
)
NOT_IN_PAST = Phrase(
    "utter_invalid_past",
    "I need a date in the past.",
    "Mi serve una data passata.",
    "请提供一个过去的日期。",
)
