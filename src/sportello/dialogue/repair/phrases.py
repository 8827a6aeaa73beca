"""What repair says. Define the response to reword one."""

from sportello.core.phrases import Phrase

CORRECTED = Phrase(
    "utter_corrected",
    "All right, {slot} is now {value}.",
    "Va bene, ho corretto {slot}: {value}.",
    "好的，{slot}已改为{value}。",
)
WHAT_TO_CHANGE = Phrase(
    "utter_ask_what_to_change",
    "What would you like to change?",
    "Che cosa vuoi cambiare?",
    "您想修改哪一项？",
)
CANCEL_BUTTON = Phrase("utter_button_cancel", "Cancel", "Annulla", "取消")
OFFER_RESUME = Phrase(
    "utter_ask_resume",
    "Shall we go back to {task}?",
    "Vuoi riprendere da dove eravamo rimasti ({task})?",
    "要继续刚才的{task}吗？",
)
NOTHING_OPEN = Phrase(
    "utter_nothing_open",
    "There is nothing in progress. What can I do for you?",
    "Non c'è niente in corso. Come posso aiutarti?",
    "目前没有进行中的事项。请问需要什么帮助？",
)
FIRST_QUESTION = Phrase(
    "utter_cannot_go_back",
    "This is the first question.",
    "Questa è la prima domanda.",
    "这已经是第一个问题了。",
)
NEEDED = Phrase(
    "utter_explain",
    "I need this to complete {task}.",
    "Mi serve per completare la richiesta ({task}).",
    "完成{task}需要这项信息。",
)
CANNOT_SKIP = Phrase(
    "utter_cannot_skip",
    "I cannot go on without this one.",
    "Senza questo dato non posso proseguire.",
    "这一项不能跳过。",
)
WHICH_ONE = Phrase(
    "utter_ask_which", "Which of these do you mean?", "Quale di queste intendi?", "您是指哪一个？"
)
OFFER_PERSON = Phrase(
    "utter_offer_person",
    "Would you like to talk to a person?",
    "Vuoi parlare con un operatore?",
    "需要为您转接人工客服吗？",
)
ALL_RIGHT = Phrase("utter_all_right", "All right.", "Va bene.", "好的。")
TAKE_YOUR_TIME = Phrase(
    "utter_take_your_time", "Take your time.", "Fai con calma.", "好的，不着急。"
)
