"""How people say the things that repair listens for. A project can add examples of its own."""

import re
from functools import cache

from sportello.dialogue.wording import HAN

WORD = re.compile(rf"[^\W\d{HAN}]{{3,}}")

CANCEL, GO_BACK, REPEAT = "repair_cancel", "repair_back", "repair_repeat"
EXPLAIN, SKIP, CHANGE = "repair_explain", "repair_skip", "repair_change"
WAIT = "repair_wait"
YES, NO = "yes", "no"

SLOT_ENTITY = "repair_slot"
"""Names the slot in the payload of a `repair_change` button."""

_ENGLISH = {
    CANCEL: """never mind | nevermind | oh never mind then | cancel | cancel that | cancel it
        | please cancel | cancel this | stop | stop this | forget it | forget about it | abort
        | forget the whole thing | I changed my mind | I don't want to do this any more | quit
        | I don't want to continue | let's not do this | drop it | scrap that | leave it
        | don't bother | actually never mind | no, forget it | call it off | I give up
        | I no longer need this | exit | I'll do it later | some other time | not any more
        | start over | get me out of here | I don't need it after all | no need any more
        | scratch that | ignore that | disregard it | not today | I'm done with this""",
    GO_BACK: """go back | back | go back please | can we go back | previous question | undo
        | take me back | go back one step | back to the last question | undo that | step back
        | wait, go back | return to the previous question | let me redo the last one
        | I want to change my last answer | back up | previous step""",
    REPEAT: """say that again | repeat | repeat that please | can you repeat that | come again
        | pardon | pardon me? | what did you say | sorry, what? | one more time | once more
        | I didn't catch that | could you say it again | what was the question | what was that
        | I missed that | please repeat the question | again please | huh | what | eh
        | where were we""",
    EXPLAIN: """why do you need that | why | why do you ask | why do you need to know
        | what do you need that for | what is that for | why is that needed | what for
        | why are you asking me this | why should I tell you | is that really necessary
        | what will you do with it | why does that matter | why do you want this information
        | how come you need that | what do you mean | do I have to tell you that
        | what do you need my details for""",
    SKIP: """skip | skip it | skip this | skip this one | skip this question | can I skip that
        | pass | next | next question | leave it blank | leave that empty | I'd rather not say
        | I prefer not to answer | move on | let's skip that | no comment | none | nothing
        | I don't have one | nothing to add | not applicable | that's private""",
    WAIT: """wait | hold on | hang on | one moment | one sec | just a second | give me a minute
        | let me think | let me check | wait a moment | be right back""",
    CHANGE: """I want to change something | change something | let me correct that
        | I made a mistake | something is wrong there | I need to fix an answer | edit
        | can I change an answer | I picked the wrong one | oops, wrong one""",
    YES: """yes | yeah | yep | yup | sure | ok | okay | yes please | correct | that's right
        | that is correct | confirm | I confirm | go ahead | do it | of course | absolutely
        | sounds good | looks good | all good | right | yes, go ahead | please do | exactly | y
        | perfect | fine | let's do it | yes, that's right | alright | continue | let's continue
        | carry on | go on | indeed | that'll do""",
    NO: """no | nope | nah | no thanks | no thank you | not really | that's wrong | n
        | that is not right | incorrect | not now | no way | I don't think so | wrong
        | definitely not | not quite | no, that's not right | maybe later""",
}

_ITALIAN = {
    CANCEL: """lascia stare | lascia perdere | lasciamo stare | lasciamo perdere | annulla
        | annulla tutto | annullalo | voglio annullare | annulla per favore | non importa
        | fa niente | non fa niente | ho cambiato idea | basta | basta così | stop | fermati
        | non voglio più farlo | non voglio continuare | cancella tutto | interrompi | esci
        | anzi no, lascia stare | non mi serve più | ci ho ripensato | come non detto
        | niente, lascia perdere | rinuncio | annulla l'operazione
        | facciamo un'altra volta | non mi interessa più""",
    GO_BACK: """torna indietro | indietro | torniamo indietro | vai indietro | un passo indietro
        | domanda precedente | torna alla domanda precedente | possiamo tornare indietro
        | aspetta, torna indietro | voglio tornare indietro | torna alla domanda di prima
        | rifammi la domanda di prima | voglio cambiare l'ultima risposta | passo precedente""",
    REPEAT: """ripeti | puoi ripetere | ripeti per favore | può ripetere | ripetilo | come scusa
        | come hai detto | cosa hai detto | non ho sentito | ridillo | dillo di nuovo
        | me lo ripeti | qual era la domanda | ripeti la domanda | un'altra volta | prego?
        | potresti ripetere | non ho capito, ripeti | scusa, cosa? | eh? | cosa?""",
    EXPLAIN: """perché ti serve | perché | perché me lo chiedi | a cosa ti serve | a che serve
        | perché lo vuoi sapere | perché devo dirtelo | come mai me lo chiedi | per quale motivo
        | a cosa serve questo dato | è proprio necessario | cosa ci fai | perché ne hai bisogno
        | perché ti serve saperlo | che te ne fai | in che senso | perché serve
        | è obbligatorio | devo proprio dirlo""",
    SKIP: """salta | saltala | salta questa | salta questa domanda | saltiamo | posso saltare
        | passo | passa oltre | avanti | vai avanti | prossima domanda | la prossima
        | lascia vuoto | lascia in bianco | preferisco non dirlo | preferisco non rispondere
        | nessuna | nessuno | niente | non ce l'ho | non ne ho | nient'altro
        | non voglio dirlo""",
    WAIT: """aspetta | un attimo | un momento | un secondo | dammi un minuto | fammi pensare
        | fammi controllare | aspetta un attimo | torno subito""",
    CHANGE: """voglio cambiare qualcosa | devo correggere una cosa | ho sbagliato | modifica
        | c'è un errore | posso cambiare una risposta | fammi correggere""",
    YES: """sì | si | certo | certamente | va bene | ok | okay | d'accordo | confermo | conferma
        | esatto | giusto | corretto | è corretto | tutto giusto | tutto corretto | perfetto
        | sì grazie | sì, per favore | procedi | sì, procedi | vai | vai pure | sì, confermo
        | volentieri | assolutamente sì | sì certo | sì va bene | continua | continuiamo
        | riprendiamo""",
    NO: """no | no grazie | non va bene | non è corretto | è sbagliato | sbagliato | non ora
        | per niente | assolutamente no | direi di no | non proprio | non è giusto | no no
        | magari dopo | non confermo | meglio di no""",
}

_CHINESE = {
    CANCEL: """算了 | 算了吧 | 还是算了 | 取消 | 取消吧 | 请取消 | 帮我取消 | 我要取消
        | 全部取消 | 不用了 | 不要了 | 不办了 | 不弄了 | 我不想办了 | 我不想继续了 | 我改主意了
        | 停止 | 停 | 退出 | 别弄了 | 当我没说 | 不需要了 | 算了不用了 | 先不办了 | 放弃
        | 取消操作 | 改天吧 | 下次再说""",
    GO_BACK: """返回 | 上一步 | 返回上一步 | 回到上一步 | 回到上一个问题 | 上一个问题 | 退回去
        | 后退 | 回去 | 往回一步 | 可以返回吗 | 等等，回到上一步 | 我想改上一个回答 | 上一题
        | 撤销""",
    REPEAT: """再说一遍 | 请再说一遍 | 再说一次 | 重复一遍 | 请重复 | 重复一下 | 你说什么
        | 你刚才说什么 | 我没听清 | 没看清 | 能再说一遍吗 | 刚才的问题是什么 | 再讲一遍
        | 什么？ | 麻烦再说一下 | 啊？ | 啥？""",
    EXPLAIN: """为什么需要这个 | 为什么 | 为什么要问这个 | 为什么要这个 | 问这个干什么
        | 要这个做什么 | 这个有什么用 | 为什么要告诉你 | 为啥要这个 | 一定要提供吗
        | 你为什么想知道 | 要这个干嘛 | 为什么需要这个信息 | 什么意思 | 为啥问这个
        | 必须要填吗""",
    SKIP: """跳过 | 跳过吧 | 跳过这个 | 跳过这个问题 | 可以跳过吗 | 先跳过 | 下一个
        | 下一个问题 | 下一步 | 不填 | 不填了 | 留空 | 我不想说 | 不方便说 | 略过 | 没有 | 无
        | 没了 | 没有了 | 不需要 | 保密 | 这个不说了""",
    WAIT: "等等 | 等一下 | 稍等 | 稍等一下 | 等我一下 | 我想想 | 让我想一想 | 我看看 | 马上回来",
    CHANGE: "我想改一下 | 我要修改 | 修改 | 我填错了 | 有个地方错了 | 可以改一下吗 | 我说错了",
    YES: """是 | 是的 | 对 | 对的 | 好 | 好的 | 好啊 | 可以 | 行 | 没错 | 确认 | 确定 | 嗯
        | 没问题 | 正确 | 当然 | 是的，谢谢 | 就这样 | 好，继续 | 继续 | 同意 | 要 | 对，没错
        | 好的，确认""",
    NO: """不 | 不是 | 不对 | 不要 | 不用 | 否 | 不行 | 不了 | 错了 | 不正确 | 不用，谢谢
        | 不是的 | 不好 | 暂时不用 | 以后再说""",
}


@cache
def words_in(language: str) -> frozenset[str]:
    texts = (text for texts in examples_in(language).values() for text in texts)
    return frozenset(word for text in texts for word in WORD.findall(text.lower()))


def examples_in(language: str) -> dict[str, list[str]]:
    table = {"en": _ENGLISH, "it": _ITALIAN, "zh": _CHINESE}.get(language, {})
    return {kind: [each.strip() for each in text.split("|")] for kind, text in table.items()}
