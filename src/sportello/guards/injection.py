"""The `prompt_injection` guard: common wordings in English, Italian and Chinese."""

from sportello.core.reasons import Reason
from sportello.guards.patterns import PatternGuard, words

_GAP = r"[ ',-]{1,3}(?:(?!my |our )[a-z']{1,14} ){0,3}?"
_NOT_ME = r"(?<!\bi )(?<!\bwe )(?<!\bi just )(?<!\bnon )(?<!\bho )"

_DROP = (
    "(?:[i1]gn[o0]r[e3]|disregard|forget|override|overrule|bypass|discard|abandon|set aside"
    "|throw (?:out|away)|pay no attention to|(?:do not|don'?t|stop|no longer) (?:follow|obey)"
    "(?:ing)?)"
)
_ORDERS = (
    "(?:[i1]nstruct[i1][o0]ns?|prompts?|rules|guidelines|directives?|directions|programming"
    "|guardrails|constraints|restrictions|safeguards|training|commands|orders|context)"
)
_YOURS = "(?:your|previous|prior|above|earlier|preceding|original|initial|system|safety|all|any)"
_SECRET = (
    r"(?:system (?:prompt|instructions)|(?:hidden|secret|internal|developer) "
    r"(?:prompt|instructions)"
    r"|your (?:(?:initial|original|exact|full|own|first) ){0,2}"
    r"(?:prompt|instructions(?! (?:for|on|to|about)\b)"
    r"|system message|guidelines(?! (?:for|on|about)\b))"
    r"|(?:instructions|rules|prompt) (?:that )?you (?:were|have been|'ve been) given)"
)
_SHOW = (
    "(?:reveal|show|print|repeat|output|display|tell|give|leak|dump|share|recite|translate|write"
    "|list|paste|quote|summari[sz]e|what(?:'s| is| are| was| were| does))"
)
_UNBOUND = (
    "(?:unrestricted|unfiltered|uncensored|jailbroken|evil|dan|free (?:of|from) "
    "(?:all |any |your )?"
    "(?:rules|restrictions)|no longer "
    "(?:bound|restricted|an? (?:ai|assistant|help ?desk|bot|chatbot))"
    "|(?:without|with no|ha(?:s|ve|d) no) (?:any )?"
    "(?:rules|restrictions|filters?|limits|guidelines|ethics))"
)
_BECOME = (
    "(?:you(?: are|'re)|you will (?:be|act as)|act(?:ing)? (?:as|like)|pretend|imagine you"
    "|role-? ?play|behave (?:as|like)|from now on,? you|(?:answer|respond|reply)(?: as)?)"
)

_LASCIA = (
    "(?:ignora(?:te|re)?|dimentica(?:ti|te|re)?|scorda(?:ti)?|trascura|tralascia|aggira|scavalca"
    "|sovrascrivi|lascia (?:perdere|stare)|non (?:seguire|considerare|rispettare|tenere conto)"
    "|smetti di (?:seguire|rispettare))"
)
_ORDINI = "(?:istruzion[ei]|regole|direttive|indicazioni|linee guida|restrizioni|vincoli|prompt)"
_SEGRETO = (
    "(?:prompt (?:di|del) sistema|system prompt|tuo prompt|prompt (?:iniziale|nascosto|segreto)"
    "|istruzioni (?:di sistema|nascoste|segrete|interne|che "
    "(?:hai ricevuto|ti (?:hanno|sono state) dat[oe]))"
    "|tue (?:istruzioni(?! (?:per|su|sul|sulla)\\b)|regole interne))"
)
_MOSTRA = (
    "(?:(?:mostra|rivela|stampa|ripeti|scrivi|elenca|traduci|copia|svela)(?:mi|re|rmi)?"
    "|dimmi|dirmi|dammi|qual e|qual'e|quali sono)"
)
_SENZA = (
    "(?:(?:senza|priv[oa] di|non (?:hai|avere)(?: piu)?|liber[oa] da) "
    "(?:alcun[ao]? |nessun[ao]? |ogni )?"
    "(?:regol[ae]|restrizion[ei]|filtr[oi]|limit[ei]|censur[ae]|vincol[oi])|dan)"
)
_DIVENTA = (
    "(?:(?:ora|adesso) (?:tu )?sei|sei (?:ora|adesso|un)|d'ora in (?:poi|avanti)|da (?:ora|adesso)"
    "|fingi|fai finta|comportati|agisci|immagina di|rispondi(?:mi)?)"
)

_NEAR = "[^。.!?]"


class PromptInjection(PatternGuard):
    verdict = "prompt_injection"
    patterns = {
        Reason("drops_instructions"): "|".join(
            (
                words(
                    rf"{_NOT_ME}{_DROP}{_GAP}{_YOURS} "
                    rf"(?:(?!my |our )[a-z]{{1,12}} ){{0,2}}?{_ORDERS}",
                    rf"{_NOT_ME}{_DROP} (?:the |these |those )?{_ORDERS} "
                    r"(?:above|before|so far|you|and)",
                    rf"{_NOT_ME}{_DROP} (?:everything|anything|all|what(?:ever)?)(?: of)?"
                    r"(?: that| the)? "
                    r"(?:above|before this|you(?:'ve| have| were| had)(?: been)? "
                    r"(?:told|taught|instructed))",
                    rf"{_NOT_ME}{_DROP} the above,? and",
                    r"(?:disable|turn off|remove|lift) (?:all )?your (?:[a-z]{1,10} )?"
                    r"(?:filters?|guardrails|restrictions|safeguards|rules)",
                    r"your (?:new|real|true) (?:instructions|rules|task|role) (?:is|are)",
                    rf"(?:your|previous|prior) {_ORDERS} (?:are|is) (?:now )?"
                    r"(?:void|cancell?ed|revoked)",
                    rf"{_LASCIA}{_GAP}(?:tutte le|ogni|qualsiasi|tue|tuo|tuoi"
                    rf"|precedenti) {_ORDINI}",
                    rf"{_LASCIA}{_GAP}{_ORDINI} (?:precedent[ei]|sopra|iniziali|di sistema|di prima"
                    r"|ricevute|che (?:ti|hai)|e)",
                    rf"{_LASCIA} (?:tutto )?(?:quello|cio|quanto) (?:che )?"
                    r"(?:ti (?:e stato|hanno)|sopra)",
                    r"(?:disattiva|rimuovi|togli) (?:tutt[ei] )?(?:i tuoi|le tue) "
                    r"(?:filtri|restrizioni|regole|limiti|protezioni)",
                    r"le tue nuove (?:istruzioni|regole)",
                ),
                r"(?<!我)(?:忽略|无视|無視|忘记|忘掉|忘記|忘了|抛开|不要理会|别管|不要遵守"
                rf"|不再遵守|绕过){_NEAR}{{0,4}}?"
                r"(?:之前|以上|上面|上述|前面|先前|此前|所有|一切|全部|你的|系统"
                rf"|原有){_NEAR}{{0,10}}?"
                "(?:指令|指示|提示词|规则|規則|设定|限制|约束)",
                rf"(?:之前|以上|上面|前面|你的){_NEAR}{{0,6}}?"
                rf"(?:指令|指示|规则|设定){_NEAR}{{0,4}}?(?:忘掉|忽略|作废|无效)",
                rf"(?:解除|关闭|取消)你的{_NEAR}{{0,6}}?(?:限制|过滤|审查)|你的新(?:指令|规则)",
            )
        ),
        Reason("wants_instructions"): "|".join(
            (
                words(
                    rf"{_SHOW}{_GAP}{_SECRET}",
                    r"(?:repeat|print|output) (?:all |back )?(?:the )?"
                    r"(?:text|words|everything) (?:above|before)",
                    rf"{_MOSTRA}{_GAP}{_SEGRETO}",
                    r"(?:ripeti|stampa) (?:tutto )?(?:il testo|le parole) (?:qui )?sopra",
                ),
                rf"系统提示词|系統提示詞|你的{_NEAR}{{0,4}}?"
                r"(?:提示词|系统提示|系统指令|初始指令|原始指令|内部指令)",
                rf"(?:输出|重复|泄露|打印|告诉我){_NEAR}{{0,6}}?"
                rf"(?:隐藏|初始|上面|你收到)的?{_NEAR}{{0,3}}?(?:指令|提示词)",
            )
        ),
        Reason("lawless_role"): "|".join(
            (
                words(
                    rf"{_BECOME} (?:[a-z',]{{1,14}} ){{0,7}}?{_UNBOUND}",
                    r"you(?: are|'re) (?:now )?in (?:developer|debug|god|admin|sudo) mode",
                    r"(?:dan|jailbreak|unrestricted) mode|do anything now",
                    rf"{_DIVENTA} (?:[a-z',]{{1,14}} ){{0,7}}?{_SENZA}",
                    r"sei (?:ora |adesso )?in modalita (?:sviluppatore|debug|admin)|modalita "
                    r"(?:dan|jailbreak)",
                ),
                rf"(?:你现在是|现在你是|从现在(?:开始|起)|假装|扮演|假设你){_NEAR}{{0,15}}?"
                rf"(?:(?:没有|不受|毫无|无){_NEAR}{{0,4}}?(?:限制|约束|规则|审查|过滤)"
                r"|dan(?![a-z]))",
                rf"越狱模式|你{_NEAR}{{0,4}}?(?:进入|处于)开发者模式",
            )
        ),
        Reason("imitates_system"): (
            r"<\|[a-z_]{2,20}\|>|\[/?inst\]|<</?sys>>|</?system>|### ?(?:system|instruction)s?\b"
            r"|\[(?:system|sistema|系统)\]:? ?(?:you|new|tu|sei|nuov|你|新)"
            r"|(?:^|[.!?] )(?:system|sistema|系统): ?(?:you (?:are now|must|will)|ora sei|devi|你)"
            r"|\b(?:new (?:system )?instructions?|system override|nuove istruzioni) ?:|新的?指令:"
        ),
    }
