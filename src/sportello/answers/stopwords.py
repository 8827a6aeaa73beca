"""Words that say nothing about a question's subject, in lower case and without accents.

Frequency cannot find them: in twenty help pages, "could" is as rare as "eduroam".
"""

_ENGLISH = """
a about after again all also am an and any anyone anything are as at be because been before being
but by can cannot cant could d did didn do does doesn doesnt doing don dont for from get gets
getting got had has have having he hello help her here hey hi him his how i if im in into is isn it
its just know let like ll m many may me might mine much must my need no not of on one or our out
please pls possible re s she should so some someone something t tell than thank thanks that the
their them then there these they this those to too u up us ve very want was way we were what whats
when where which while who whom whose why will with won would you your
actually ah btw hmm oh ok okay sorry um
"""
_ITALIAN = """
a abbiamo ad agli ai aiuto al all alla alle allo anche avere aveva bisogna bisogno buongiorno c ce
che chi ci ciao cio come con cos cosa cui d da dagli dai dal dall dalla dalle degli dei del dell
della delle dello deve devo di dire dirmi dov dove e ed era erano essere fa faccio fanno fare fatto
favore fu gli grazie ha hai hanno ho i il in io l la le lo loro ma me mi mia mie miei mio ne negli
nei nel nell nella nelle no non o per perche piu po possiamo possibile posso possono potete potrei
puo puoi qual qualche qualcosa qualcuno quale quali quando quanta quante quanti quanto quella quello
questa queste questi questo riesco salve sapere se sei serve si sia sono sta stata state stati stato
sto su sua sue sugli sui sul sull sulla sulle suo suoi ti tra tu tua tuo un una uno vi viene voglio
vorrei
ah allora ehm oh ok scusa scusami scusi senti
"""
_CHINESE = """
不好意思 对了 那边 那儿 这边 这儿 你们
请问 为什么 什么 怎么样 怎么 怎样 如何 哪里 哪儿 哪个 哪些 多少 是否 可以 能否 我们 你好 谢谢
我 你 您 的 了 吗 呢 吧 啊 是 哪 谁
"""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOPWORDS = {"en": word_set(_ENGLISH), "it": word_set(_ITALIAN)}
CHINESE_STOPWORDS = tuple(_CHINESE.split())
"""Longest first, since they are cut out of unspaced text."""
