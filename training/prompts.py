"""What a bot says before a yes or no, and how people join two requests. Model-written."""

PROMPTS = {
    "en": {
        "confirm": [
            *("Is that right?", "Is this correct?", "Shall I go ahead?", "Do you confirm?"),
            *("Is everything correct?", "Would you like to proceed?", "Are you sure?", "confirm"),
            *("Shall I {task}?", "Do you want to {task}?", "Please confirm: {task}."),
            *("Confirm these details?", "Whether the user confirms the details?", "All good?"),
        ],
        "offer": [
            *("Is that right?", "Did you mean that?", "Do you want to {task}?"),
            *("Shall I pass you to a person?", "Would you like to hear more?"),
        ],
        "flow": [
            *("This flow lets users {}", "The user wants to {}", "Helps the customer: {}"),
            *("Use this flow when the user asks to {}", "Guides users through the process to {}"),
        ],
        "figure": [
            *("{}, without the currency", "{} with no currency sign", "{} (digits only)"),
            *("the amount without any currency symbol", "{}. Only the number, no currency"),
        ],
        "person": ["a person's name", "the name of somebody", "name", "first or full name"],
        "retry": ["Shall I try again?", "That did not work. Try again?", "Do you want to retry?"],
        "resume": ["Shall we go back to {task}?", "Would you like to continue with {task}?"],
        "which": ["Which of these did you mean?", "What would you like to do?"],
        "list": ["Which one?", "Which of these would you like?", "Which one do you mean?"],
        "and": [" and ", " and ", ", and ", " and then ", ", then ", " and also ", ". Also ", ". "],
    },
    "it": {
        "confirm": [
            *("È corretto?", "Va bene così?", "Confermi?", "Procedo?", "È tutto giusto?"),
            *("Vuole confermare?", "Sei sicuro?", "Vuoi {task}?", "Conferma i dati?", "confirm"),
        ],
        "offer": ["È giusto?", "Intendevi questo?", "Vuoi {task}?", "Ti passo un operatore?"],
        "flow": ["Questo flusso serve a: {}", "Per l'utente: {}"],
        "person": ["il nome di una persona", "nome e cognome"],
        "retry": ["Riprovo?", "Non ha funzionato. Vuoi riprovare?"],
        "resume": ["Torniamo a {task}?", "Vuoi continuare con {task}?"],
        "which": ["Quale di queste intendevi?", "Che cosa vuoi fare?"],
        "list": ["Quale?", "Quale preferisci?", "Quale di questi?"],
        "and": [" e ", " e ", ", e ", " e poi ", ", poi ", " e anche ", ". Inoltre ", ". "],
    },
    "zh": {
        "confirm": [
            *("对吗？", "信息正确吗？", "确认吗？", "可以提交吗？", "要继续吗？", "您确定吗？"),
            *("确认{task}吗？", "是否{task}？", "请确认以上信息。", "confirm"),
        ],
        "offer": ["是这样吗？", "您是这个意思吗？", "您是要{task}吗？", "需要转人工吗？"],
        "flow": ["此流程用于{}", "帮助用户{}", "用户想要{}"],
        "person": ["人名", "姓名"],
        "retry": ["要再试一次吗？", "没有成功。需要重试吗？"],
        "resume": ["要继续{task}吗？", "我们回到{task}好吗？"],
        "which": ["您指的是哪一个？", "您想办理哪一项？"],
        "list": ["哪一个？", "您要选哪个？", "请选择一项。"],
        "and": ["，然后", "，再", "，另外", "，还有", "，顺便", "然后", "。", "，"],
    },
}
