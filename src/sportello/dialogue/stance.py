"""Whether a message says yes, no or "never mind", by its intent or by its very words.

A small model often files "yes, thanks" under thanks, or "cancel the payment" under paying. A
message made of nothing but such words leaves no doubt, whatever intent it was given.
"""

import re
from collections.abc import Iterable

from sportello.core.events import UserUttered
from sportello.dialogue.asking import without_opener
from sportello.dialogue.settings import RepairSettings
from sportello.dialogue.wording import HAN, LETTER

_BRIEF = 60
CERTAIN = 0.995

CLAUSE_END = re.compile(r"[,.;!](?!\d)|[，。；！]| - ")

_POLITE = (
    r"please|pls|thank(?:s a lot|s| you)?|thx|cheers|oh|ah|well|ok(?:ay)?|then|now|just|sorry"
    r"|actually|anyway|tho(?:ugh)?|mate|man|hm+|(?:so|very) much|plz|u+[hm]+|e+h+|ugh|meh"
    r"|erm?|lol|so|and|hey|you know what"
    r"|per favore|per piacere|grazie(?: mille)?|dai|allora|pure|beh|scusa|anzi|va bene"
    r"|vabb[eè]|ora|adesso|cmq|comunque|guarda|senti|ehm|mah|e"
    r"|谢谢你?|麻烦你?|请|那|就|好的?|嗯|吧|啊|了|的|啦|还是|帮我|哦"
    r"|哎呀?|呀|嘞|滴|不好意思|现在|这[次回下]|唉"
)
_THANKS = re.compile(r"thank|thx|cheers|grazie|谢", re.IGNORECASE)
_YES = (
    r"y(?:e+s*|ea+h*|ep+|up+|a|eh)|aye|sure|confirm(?:ed)?|correct|exactly"
    r"|go ahead|go for it|proceed"
    r"|approved?|(?:s[iì]+)+|conferm(?:o|a|ato)|esatto|certo|proced[ia]"
    r"|是的?|对的?|确认|确定|没错|没问题|没毛病|可以|👍"
)
_DO = r"do|send|pay|book|order|buy|submit|file|finish"
_DO_IN_CHINESE = r"预订|预约|下单|提交|[办弄买做点订转付发]"
_NEARLY_YES = (
    r"ok+(?:ay|ey|ie)?|kk?|fine|good|right|alright|great|perfect|absolutely|definitely|of course"
    r"|cool|lovely|excellent|spot on|lgtm|you got it|that'?s (?:it|the one)|ci siamo|yes"
    rf"|that works|(?:{_DO}) (?:it|that)|(?:send|submit)$|affirmative|(?:go|carry) on|continue"
    r"|resume|keep going"
    r"|(?:va )?ben(?:e|issimo)|giusto|corretto|perfetto|ottimo|d'accordo|certamente|a posto|vai"
    r"|continu(?:a|iamo)|riprend(?:i|iamo)|procediamo"
    r"|好|嗯|行|当然|同意|正确|继续|接着来?|就这样|提交|下单"
)
_ANY_YES = f"{_YES}|{_NEARLY_YES}"
_AFTER_YES = (
    rf"{_DO}|let'?s|go|i|all|that(?:'?s)?|it(?:'?s)?|is|looks|sounds|seems|everything(?:'s)?"
    r"|the(?: money| one)?|(?:to|for|by|with)(?: me)?|over|through|better|this time|works"
    r"|è|tutto|così|invia(?:lo)?|prenota|compra|manda(?:lo)?|il|la|a|per|这样|都|给"
    rf"|{_DO_IN_CHINESE}"
)
_GOING_ON = r"finish|continue|resume|back to|(?:torn|fini|riprend|continu)\w+|继续|回到"
_UNSURE = (
    r"not sure|guess|maybe|perhaps|dunno|don'?t know|forse|boh|non (?:lo )?so"
    r"|不确定|不知道|也许"
)
_NO = r"no+|nope|nah|不是|不对|不要|不用|不了|不|否"
_AFTER_NO = (
    r"that'?s|that is|it'?s|not|wrong|right|correct|quite|really|need|way|wait|i'?m good"
    r"|non|è|serve|sbagliato|giusto|corretto|aspetta|错|等等"
)
_HAVING_NONE = (
    r"i (?:don'?t|do not) have|none|nothing|without|non (?:ce l'|ne )?ho|nessun[oa]?|niente|nulla"
    r"|senza|that'?s all|没有?|不[写填]|不必|n/a|non mi pare|无|不需要|就这[样些]"
)
_AFTER_NONE = (
    r"i have|any|an?|one|else|special|(?:in )?particular|needed|unfortunately|purtroppo|il|un|altro"
    r"|什么|啥|特别|别的|其他|要求"
)
_CANCEL = (
    r"never ?mind|nv?m|cancel|abort|scrap|forget|stop|drop|(?:skip )?the whole thing|let'?s not"
    r"|(?:i(?:'?ve| have)? )?changed my mind|ho cambiato idea|ci ho ripensato"
    r"|lascia(?:mo)? (?:stare|perdere)|annulla(?:re|lo|la)?|non importa"
    rf"|算[了啦]|取消|(?:不想?|别)(?:{_DO_IN_CHINESE})了?|不想?[喝吃去来]了"
    r"|改天|下次再说"
    rf"|(?:don'?t|do not|no longer)(?: (?:want|need) to| wanna)? (?:{_DO})"
    rf"|(?:i'?m )?not (?:(?:{_DO})ing (?:it|this|that)|(?:going to|gonna) (?:{_DO}))"
    rf"|i'?ll (?:{_DO}) (?:it|this|that) (?:later|(?:an|some )other (?:time|day))"
    r"|non (?:compr|invi|mand|prenot|ordin|pag|f)ar(?:e|l[oaie])"
)
_AFTER_CANCEL = (
    r"no|nah|let'?s|wait|i want to|i'?d like to|i|any ?more|can (?:you|we)|about"
    r"|it|that|this|the|my"
    r"|all|of|whole|thing|everything|request|operation|payment|transaction|anything|money|after all"
    r"|voglio|vorrei|niente|tutto|il|lo|la|l'|questo|questa|richiesta|operazione|pagamento"
    r"|不|我要|我想|我|先|这个|这次|全部|操作"
)
_GIVING_UP = re.compile(r"(?:nvm|never ?mind|forget it) (?:i'?(?:ll|m)?|we)\b", re.IGNORECASE)
_KEEP_GOING = re.compile(
    r"(?:\b(?:don'?t|can'?t|won'?t|(?:can)?not|non)(?: want to| voglio| posso| riesco ad?)? "
    r"|不[要能]?|别|无法)(?:cancel|stop|annulla|取消)",
    re.IGNORECASE,
)
_DENIAL = re.compile(
    r"(?:\b(?:not|non|instead of|rather than|invece d\w+)(?: (?:to|for|at|on|the|a|ad|per|in))* \W?"
    r"|不是给?|不要)$",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\b(but|not|no|nope|don'?t|wait|except|instead|actually|change|maybe|perhaps|unless|if"
    r"|ma|però|non|aspetta|tranne|invece|anzi|cambia|forse|se)\b"
    r"|^\W*(?:is|was|are|does|can|should)\b|\b(?:pay|send) (?:it )?(?:all|everything|to me)\b"
    r"|[?？\d]|但|不|别|等|改|换|可能|也许|如果|没有|吗",
    re.IGNORECASE,
)
_NO_HEDGE = re.compile(r"no problem|why not|perch[eé] no|不错|没有?问题", re.IGNORECASE)


def says_yes(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.yes_intent or _is_only(message, _ANY_YES, _AFTER_YES)


def wants_to_go_on(message: UserUttered, settings: RepairSettings, task: str) -> bool:
    """A yes to "shall we go back to the task?", which may echo the question."""
    beside = "|".join(["back|with|torniamo", *map(re.escape, task.split()), _AFTER_YES])
    return says_yes(message, settings) or _is_only(message, _ANY_YES, beside)


def hesitates(message: UserUttered) -> bool:
    """Neither a yes nor a no, though a model must take it for something."""
    return _is_only(message, _UNSURE, f"i(?:'?m)?|so|{_ANY_YES}")


def is_bare_yes(message: UserUttered) -> bool:
    return _is_only(message, _YES, "i do|i have(?: one)?|ce l'ho|有")


def opens_with_yes(message: UserUttered) -> bool:
    return bool(_whole_words(_YES).match(message.text or ""))


def speaks_of_going_on(message: UserUttered) -> bool:
    return bool(_whole_words(_GOING_ON).search(message.text or ""))


def without_politeness(text: str) -> str:
    return _whole_words(_POLITE).sub(" ", text)


def says_no(message: UserUttered, settings: RepairSettings) -> bool:
    return message.intent == settings.no_intent or _is_only(message, _NO, _AFTER_NO)


def declines(message: UserUttered, settings: RepairSettings, asked: str) -> bool:
    """A no to giving the thing `asked` for. A model takes "no sugar" for one, but that answers."""
    words = (re.escape(word).rstrip("aeio") + r"[aeios]?" for word in asked.split())
    beside = "|".join([_AFTER_NONE, _AFTER_NO, *words])
    is_sure = message.intent == settings.no_intent and message.confidence >= CERTAIN
    return is_sure or _is_only(message, f"{_HAVING_NONE}|{_NO}", beside)


def is_clear_yes(
    message: UserUttered | None,
    settings: RepairSettings,
    read_back: Iterable[str] = (),
    *,
    after_aside: bool = False,
) -> bool:
    """The message may repeat the words of `read_back`, as "yes, 50 to Ben" does.

    `after_aside`: something else was just answered, and "ok, thanks" may be meant for that.
    """
    if message is None or message.is_external:
        return False
    text = _NO_HEDGE.sub(" ok ", message.text or "")
    only_thanks = after_aside and _THANKS.search(text)
    if only_thanks and not _whole_words(_YES).search(text):
        return False
    if yes := _whole_words(_YES).match(text):
        rest = text[yes.end() :]
        for words in filter(None, read_back):
            rest = _whole_words(re.escape(words)).sub(" ", rest)
        text = yes[0] + rest
    # A model can be fairly sure that "huh" means yes, so fairly sure needs a word to go by.
    has_word = _whole_words(_ANY_YES).search(text)
    needed = 0 if opens_with_yes(message) else settings.confident if has_word else CERTAIN
    is_sure = message.intent == settings.yes_intent and message.confidence >= needed
    is_yes = is_sure or _is_only(UserUttered(text), _ANY_YES, _AFTER_YES)
    return is_yes and len(text) <= _BRIEF and not _HEDGE.search(text)


def calls_off(message: UserUttered, task: str) -> bool:
    """`task` is the title of the open task, which the message may name."""
    beside = "|".join([_AFTER_CANCEL, *map(re.escape, task.split())])
    return _is_only(message, _CANCEL, beside) and not refuses_to_cancel(message)


def opens_by_calling_off(message: UserUttered) -> bool:
    """As "oh, forget it, what is my balance?" does."""
    filler = _whole_words(f"{_NO}|wait|niente|{_POLITE}")
    clauses = CLAUSE_END.split((message.text or "")[: 2 * _BRIEF])
    first = next((each for each in clauses if filler.sub("", each).strip()), "")
    # These few need no comma after them, as in "nvm I'll pay cash".
    return calls_off(UserUttered(first), "") or bool(_GIVING_UP.match(without_opener(first)[0]))


def ends_by_calling_off(message: UserUttered, task: str) -> bool:
    """As "it works again, never mind" does. In "it beeps, stop" the last word is too weak."""
    *reasons, last = CLAUSE_END.split((message.text or "")[-2 * _BRIEF :].strip(" .!。！"))
    return bool(reasons) and last.strip().lower() != "stop" and calls_off(UserUttered(last), task)


def refuses_to_cancel(message: UserUttered) -> bool:
    return bool(_KEEP_GOING.search((message.text or "").replace("’", "'")))


def follows_denial(before: str) -> bool:
    """Whether the words `before` a value deny it, as "not to" does."""
    return bool(_DENIAL.search(before))


def _is_only(message: UserUttered, core: str, beside: str) -> bool:
    """The text has a `core` word, and otherwise only words that may stand beside it."""
    text = (message.text or "").replace("’", "'")
    if len(text) > _BRIEF or message.is_external or text.startswith("/"):
        return False
    rest, found = _whole_words(core).subn(" ", text)
    return bool(found) and not re.search(r"\w", _whole_words(f"{beside}|{_POLITE}").sub(" ", rest))


def _whole_words(alternatives: str) -> re.Pattern[str]:
    """A change of script is a word's edge too, as in "ok下单"."""
    start, end = rf"(?:(?<!{LETTER})|(?=[{HAN}]))", rf"(?:(?<=['{HAN}])|(?!{LETTER}))"
    return re.compile(f"{start}(?:{alternatives}){end}", re.IGNORECASE)
