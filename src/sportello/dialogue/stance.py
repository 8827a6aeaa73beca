"""Whether a message says yes, no or "never mind", by its intent or by its very words.

A small model often files "yes, thanks" under thanks, or "cancel the payment" under paying. A
message made of nothing but such words leaves no doubt, whatever intent it was given.
"""

import re

from sportello.core.events import UserUttered
from sportello.dialogue.settings import RepairSettings

_BRIEF = 60
_CERTAIN = 0.995

_POLITE = (
    r"please|pls|thanks?|thank you|thx|cheers|oh|ah|well|ok(?:ay)?|then|now|just|sorry|actually|hm+"
    r"|per favore|per piacere|grazie(?: mille)?|dai|allora|pure|beh|scusa|anzi|va bene"
    r"|谢谢你?|麻烦了?|请|那|就|好的?|嗯|吧|啊|了|的|啦|还是|帮我"
)
_YES = (
    r"y(?:es+|eah|ep|up|a)|sure|confirm(?:ed)?|correct|exactly|go ahead|go for it|proceed"
    r"|s[iì]+|confermo|conferma|esatto|certo|procedi"
    r"|是的?|对的?|确认|确定|没错|没问题|可以"
)
_NEARLY_YES = (
    r"ok(?:ay)?|k|fine|good|right|alright|great|perfect|absolutely|definitely|of course|do it"
    r"|bene|giusto|corretto|perfetto|d'accordo|certamente|vai|好|行|当然|同意|正确"
)
_AFTER_YES = (
    r"(?:do|send|pay|book|submit|file|finish) (?:it|that)|let'?s(?: go| continue)?|continue|go back"
    r"|i do|i|all|that'?s|that is|it'?s|it is|looks|sounds|right|good|fine|great|perfect"
    r"|è|tutto|giusto|corretto|perfetto|così|invia(?:lo)?|manda(?:lo)?|vai|continuiamo"
    r"|正确|继续|提交|这样|都"
)
_NO = r"no+|nope|nah|不是|不对|不要|不用|不了|不|否"
_AFTER_NO = (
    r"that'?s|that is|it'?s|not|wrong|right|correct|quite|really|need|way|wait|i'?m good"
    r"|non|è|serve|sbagliato|giusto|corretto|aspetta|错|等等"
)
_CANCEL = (
    r"never ?mind|nvm|cancel|abort|scrap|forget|stop"
    r"|lascia(?:mo)? (?:stare|perdere)|annulla(?:re|lo|la)?|non importa"
    r"|算了|取消|不办了"
)
_AFTER_CANCEL = (
    r"no|nah|let'?s|you know what|i want to|i'?d like to|can (?:you|we)|about|it|that|this|the|my"
    r"|all|of|whole|thing|everything|request|operation|payment|transaction"
    r"|voglio|vorrei|tutto|il|lo|la|l'|questo|questa|richiesta|operazione|pagamento"
    r"|不|我要|我想|这个|这次|全部|操作"
)
_HEDGE = re.compile(
    r"\b(but|not|no|nope|don'?t|wait|except|instead|actually|change|maybe|perhaps|unless|if"
    r"|ma|però|non|aspetta|tranne|invece|anzi|cambia|forse|se)\b"
    r"|[?？\d]|但|不|别|等|改|换|可能|也许|如果|没有|吗",
    re.IGNORECASE,
)
_NO_HEDGE = re.compile(r"no problem|why not|perch[eé] no|不错|没有?问题", re.IGNORECASE)


def says_yes(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.yes_intent or _is_only(message, _YES, _AFTER_YES)


def says_no(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.no_intent or _is_only(message, _NO, _AFTER_NO)


def is_clear_yes(message: UserUttered | None, settings: RepairSettings) -> bool:
    if message is None or message.is_external:
        return False
    text = _NO_HEDGE.sub("", message.text or "")
    # A model can be fairly sure that "huh" means yes, so fairly sure needs a word to go by.
    has_word = _whole_words(f"{_YES}|{_NEARLY_YES}").search(text)
    needed = settings.confident if has_word else _CERTAIN
    is_sure = message.intent == settings.yes_intent and message.confidence >= needed
    is_yes = is_sure or _is_only(message, _YES, _AFTER_YES)
    return is_yes and len(text) <= _BRIEF and not _HEDGE.search(text)


def calls_off(message: UserUttered, task: str) -> bool:
    """`task` is the title of the open task, which the message may name."""
    return _is_only(message, _CANCEL, "|".join([_AFTER_CANCEL, *map(re.escape, task.split())]))


def opens_by_calling_off(message: UserUttered) -> bool:
    """As "forget it, what is my balance?" does."""
    opening = re.split(r"[,.;!，。；！]| - ", message.text or "", maxsplit=2)[:2]
    return any(calls_off(UserUttered(part), "") for part in opening)


def _is_only(message: UserUttered, core: str, beside: str) -> bool:
    """The text has a `core` word, and otherwise only words that may stand beside it."""
    text = (message.text or "").replace("’", "'")
    if len(text) > _BRIEF or message.is_external or text.startswith("/"):
        return False
    rest, found = _whole_words(core).subn(" ", text)
    return bool(found) and not re.search(r"\w", _whole_words(f"{beside}|{_POLITE}").sub(" ", rest))


def _whole_words(alternatives: str) -> re.Pattern[str]:
    letter = r"[^\W\u3040-\u9fff]"
    return re.compile(rf"(?<!{letter})(?:{alternatives})(?:(?<=')|(?!{letter}))", re.IGNORECASE)
