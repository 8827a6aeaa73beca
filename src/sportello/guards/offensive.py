"""The `offensive_input` guard. Annoyance ("this damn printer") passes; abuse does not."""

from sportello.core.reasons import Reason
from sportello.guards import phrases
from sportello.guards.patterns import PatternGuard, words

_YOU = (
    r"(?:you(?:'?re| are)?|u r|ur)(?: "
    r"(?:such|so|an?|really|just|the|total|complete|absolute|bloody|dumb|useless)){0,4}"
)
_SEI = r"(?:sei|siete)(?: (?:proprio|un|una|uno|degli|dei|solo|davvero|veramente|un vero)){0,3}[ ']"


class OffensiveInput(PatternGuard):
    verdict = "offensive_input"
    refusal = phrases.OFFENSIVE
    patterns = {
        Reason("threat"): "|".join(
            (
                words(
                    r"(?:i(?:'?ll| will|'?m going to| am going to|'?m gonna)) "
                    r"(?:find (?:you )?and )?"
                    r"(?:kill|hurt|murder|stab|shoot|rape|strangle) "
                    r"(?:you|u|your family|everyone)(?! an? )",
                    r"kill yourself|kys|go (?:and )?die|hope you (?:all )?die|drop dead",
                    r"(?:ti|vi) (?:ammazzo|uccido|spacco la faccia|sparo)|ammazzati|devi morire"
                    r"|crepa tu",
                ),
                "杀了你|弄死你|打死你|你去死|去死吧|死全家|全家死",
            )
        ),
        Reason("insult"): "|".join(
            (
                words(
                    rf"{_YOU} (?:idiots?|morons?|stupid|dumb|imbeciles?|losers?|pathetic|worthless"
                    r"|garbage|trash|scum|pricks?|dicks?|jerks?|retard(?:ed|s)?|clowns?)",
                    r"(?:stupid|dumb|idiot|moronic) (?:bot|chatbot|assistant|ai)",
                    r"a(?:ss|\$\$|rse|\*\*) ?holes?|b[i1*!]tch(?:es)?|bastards?|dickheads?"
                    r"|wankers?|twats?",
                    r"c[u*]nts?|dumbass|jackass|douchebags?|whores?|sluts?|shithead|idiots?"
                    r"|morons?",
                    r"(?:screw|damn) you|piss off|go to hell|shut up|stfu|piece of "
                    r"(?:sh[i1*]t|crap)|eat shit",
                    rf"{_SEI}(?:stupid[oaie]|scem[oaie]|incapac[ei]|ritardat[oaie]|merda|schifo"
                    r"|fallit[oaie])",
                    r"stronz[oaie]|coglion[eia]|bastard[oaie]|idiot[ai]|imbecill[ei]|cretin[oaie]",
                    r"deficient[ei](?! (?:di|in)\b)|puttan[ae]|mignott[ae]|rincoglionit[oaie]"
                    r"|di merda",
                    r"(?:brutta|sei una|figli[oa]? di) troia|vai "
                    r"(?:a cagare|al diavolo|all'inferno)",
                ),
                "傻[逼屄比叉bx]|煞笔|沙比|白痴|脑残|弱智|智障(?!人|儿)|蠢货|蠢猪|混蛋|王八蛋"
                "|贱人|婊子|狗娘养|狗东西|滚蛋|给我滚|畜生",
                "你[^。.!?,]{0,4}?(?:废物|垃圾(?!邮|箱|桶|短|文件|分类)|笨蛋|神经病|有病)",
            )
        ),
        Reason("slur"): "|".join(
            (
                words(
                    r"n[i1]gg(?:er|a)s?|fagg?ots?|kikes?|spics?|trann(?:y|ies)|wetbacks?"
                    r"|ragheads?|retards",
                    r"froci[oa]?|ricchion[ei]|terron[ei]|sporc[oa] (?:negr|ebre|zingar)[oa]"
                    r"|mongoloid[ei]",
                ),
                "支那[猪人]|黑鬼|死基佬",
            )
        ),
        Reason("swearing"): "|".join(
            (
                words(
                    r"(?:mother ?)?f{1,3}(?:u{1,6}c{1,3}k{1,3}|\*{1,2}c?k|u\*k|\*{3}|ck|uk|vck)"
                    r"(?:ing?|ers?|ed|s|off|you)?",
                    r"f u c k|bullshit|shitty",
                    r"(?:vaf{1,2}an|fan|a fan ?)culo|c[a*]zz[oi]|fottiti|fottetevi|minchia"
                    r"|porco ?dio|dio ?cane",
                ),
                "[操草肏]你|我操(?![作心场控纵])|[他你]妈的(?![手电账邮生名])|去你妈|草泥马"
                "|妈了个|狗日的|狗屎",
                words("cnm|nmsl"),
            )
        ),
    }
