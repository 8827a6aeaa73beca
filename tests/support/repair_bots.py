"""One small bank in three languages, with no story for any repair."""

import json

from tests.support.bots import build_bot

EXAMPLES = {
    "en": {
        "transfer": "send money|I want to make a transfer|send 20 to [Ben](payee)|transfer money"
        "|send [Anna](payee) 10|I need to send some money",
        "donate": "make a donation|I want to donate|donate 5|give to charity|I want to give",
        "hours": "when are you open|opening hours|what are your hours|when do you close",
        "fees": "is there a fee|what does it cost|what are your fees|do you charge anything",
        "inform": "50|[Anna](payee)|to [Ben](payee)|no, to [Anna](payee)|make it 30|70 please",
    },
    "it": {
        "transfer": "invia denaro|voglio fare un bonifico|manda 20 a [Ben](payee)|fai un bonifico"
        "|invia 10 ad [Anna](payee)|devo mandare dei soldi",
        "donate": "fai una donazione|voglio donare|dona 5|beneficenza|vorrei fare una donazione",
        "hours": "quando siete aperti|orari di apertura|che orari fate|quando chiudete",
        "fees": "ci sono commissioni|quanto costa|che commissioni avete|si paga qualcosa",
        "inform": "50|[Anna](payee)|a [Ben](payee)|no, ad [Anna](payee)|facciamo 30|70 grazie",
    },
    "zh": {
        "transfer": "转账|我要转账|给[Ben](payee)转20|帮我汇款|转10给[Anna](payee)|我想转点钱",
        "donate": "捐款|我要捐款|捐5|做慈善|我想捐点钱",
        "hours": "几点开门|营业时间|你们的营业时间是什么|几点关门",
        "fees": "有手续费吗|收费吗|手续费是多少|要不要钱",
        "inform": "50|[Anna](payee)|给[Ben](payee)|不，给[Anna](payee)|改成30|70吧",
    },
}

DOMAIN = """
    intents: [transfer, donate, inform, {hours: {title: HOURS}}, {fees: {title: FEES}}]
    entities: [payee, number]
    slots:
      payee:
        type: any
        mappings:
          - type: from_entity
            entity: payee
            conditions: [{active_loop: transfer_form, requested_slot: payee}]
      amount:
        type: any
        check: {min: 1, max: 500}
        mappings:
          - type: from_entity
            entity: number
            conditions: [{active_loop: transfer_form}, {active_loop: donation_form}]
      note:
        type: any
        optional: true
        mappings:
          - {type: from_text, conditions: [{active_loop: transfer_form, requested_slot: note}]}
    forms:
      transfer_form: {confirm: true, required_slots: [payee, amount, note]}
      donation_form: {confirm: true, required_slots: [amount]}
    responses:
      utter_ask_payee: [text: "payee?"]
      utter_ask_amount: [text: "amount?"]
      utter_ask_note: [text: "note?"]
      utter_explain_amount: [text: because]
      utter_confirm_transfer_form: [text: "confirm sent {amount} {payee} {note}"]
      utter_confirm_donation_form: [text: "confirm donated {amount}"]
      utter_sent: [text: "sent {amount} {payee} {note}"]
      utter_donated: [text: "donated {amount}"]
      utter_hours: [text: hours]
      utter_fees: [text: fees]
"""
RULES = """
    rules:
      - {rule: hours, steps: [intent: hours, action: utter_hours]}
      - {rule: fees, steps: [intent: fees, action: utter_fees]}
      - rule: send
        steps: [intent: transfer, action: transfer_form, active_loop: transfer_form]
      - rule: sent
        condition: [active_loop: transfer_form]
        steps: [action: transfer_form, active_loop: null, action: utter_sent]
      - {rule: donate, steps: [intent: donate, action: donation_form, active_loop: donation_form]}
      - rule: donated
        condition: [active_loop: donation_form]
        steps: [action: donation_form, active_loop: null, action: utter_donated]
"""


def build_bank(folder, language="en", repair="true", extra=None):
    nlu = [
        {"intent": intent, "examples": "".join(f"- {text}\n" for text in texts.split("|"))}
        for intent, texts in EXAMPLES[language].items()
    ]
    nlu.append({"lookup": "payee", "examples": "- Anna\n- Ben\n"})
    files = {
        "config.yml": f"language: {language}\nencoder: none\nrepair: {repair}\n",
        "domain.yml": DOMAIN,
        "data/rules.yml": RULES,
        "data/nlu.yml": json.dumps({"nlu": nlu}, ensure_ascii=False),
    }
    return build_bot(folder, files | (extra or {}))
