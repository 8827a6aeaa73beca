version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - help
  - is_bot
  - inform
  - out_of_scope
  - ask_for_person: {title: Talk to a person, translation: {it: Parla con una persona}}
  - check_balance: {title: See a balance, translation: {it: Vedi un saldo}}
  - list_payees: {title: List my payees, translation: {it: I miei beneficiari}}
  - ask_fees: {title: Transfer fees, translation: {it: Costi dei bonifici}}
  - transfer: {title: Send money, translation: {it: Fai un bonifico}}
  - pay_card: {title: Pay a credit card, translation: {it: Paga una carta di credito}}
  - check_spending: {title: See what I spent, translation: {it: Le mie spese}}
  - check_earnings: {title: See what I earned, translation: {it: Le mie entrate}}

entities: [amount-of-money, number, time, payee, card, balance_part, vendor]

# The reader fills a slot from the person's words. An entity that the examples teach is a help.
slots:
  customer:  # Only the token of someone who is signed in to your site can set it.
    type: text
    influence_conversation: false
    mappings: [{type: from_identity, claim: sub}]
  payee:
    type: person
    title: recipient
    translation: {it: destinatario}
    mappings:
      - type: from_llm
      - {type: from_entity, entity: payee, conditions: [active_flow: transfer_money]}
  amount:
    type: money
    currency: USD
    values: [minimum, full balance]
    translation:
      it: {title: importo, values: {minimum: minimo, full balance: saldo totale}}
    mappings:
      - type: from_llm
      - {type: from_entity, entity: balance_part, conditions: [active_flow: pay_card]}
  card:
    type: categorical
    values: [Everyday, Travel, Rewards]
    translation: {it: carta}
    mappings:
      - type: from_llm
      - {type: from_entity, entity: card, conditions: [active_flow: pay_card]}
  date:
    type: date
    check: {date: future}
    translation: {it: data}
  search:
    type: categorical
    values: [spending, earnings]
    translation:
      it: {title: ricerca, values: {spending: spese, earnings: entrate}}
    mappings:
      - type: from_llm
      - {type: from_intent, intent: check_spending, value: spending, conditions: &searching [active_flow: search_transactions]}
      - {type: from_intent, intent: check_earnings, value: earnings, conditions: *searching}
  vendor:
    type: text
    translation: {it: esercente}
    mappings:
      - type: from_llm
      - {type: from_entity, entity: vendor, conditions: *searching}
  period:
    type: any
    translation: {it: periodo}
    mappings:
      - {type: from_entity, entity: time, conditions: *searching}
  confirmed:
    type: bool

actions:
  - action_balance
  - action_payees
  - action_transfer
  - action_pay_card
  - action_search
  - action_ask_payee
  - action_ask_vendor
  - action_validate_slot_mappings

responses:
  utter_greet:
    - text: Hello! I am your bank's assistant.
      translation:
        it: Ciao! Sono l'assistente della tua banca.
  utter_help:
    - text: I can show balances, send money, pay a card, and add up what you spent or earned.
      translation:
        it: Posso mostrarti il saldo, fare un bonifico, pagare una carta e sommare spese o entrate.
      buttons:
        - {title: My balance, payload: /check_balance, translation: {it: Il mio saldo}}
        - {title: Send money, payload: /transfer, translation: {it: Fai un bonifico}}
        - {title: Pay a card, payload: /pay_card, translation: {it: Paga una carta}}
        - {title: "What did I earn?", payload: /check_earnings, translation: {it: Le mie entrate}}
  utter_goodbye:
    - text: Goodbye!
      translation:
        it: A presto!
  utter_welcome:
    - text: You are welcome.
      translation:
        it: Di niente.
  utter_is_bot:
    - text: I am a program, but I can pass you to a person.
      translation:
        it: Sono un programma, ma posso passarti una persona.
  utter_out_of_scope:
    - text: I can only help with your accounts.
      translation:
        it: Posso aiutarti solo con i tuoi conti.
  utter_fees:
    - text: Transfers are free.
      translation:
        it: I bonifici sono gratuiti.

  utter_ask_transfer_amount:
    - text: How much do you want to send?
      translation:
        it: Quanto vuoi inviare?
  utter_ask_card_amount:
    - text: How much do you want to pay? You can also say "the minimum" or "the full balance".
      translation:
        it: Quanto vuoi pagare? Puoi anche dire "il minimo" o "il saldo totale".
  utter_need_a_sum:
    - text: I need a sum of money.
      translation:
        it: Mi serve un importo.
  utter_ask_card:
    - text: Which card?
      translation:
        it: Quale carta?
      buttons:
        - {title: Everyday, payload: /SetSlots(card=Everyday), translation: {it: Everyday}}
        - {title: Travel, payload: /SetSlots(card=Travel), translation: {it: Travel}}
        - {title: Rewards, payload: /SetSlots(card=Rewards), translation: {it: Rewards}}
  utter_ask_date:
    - text: On which day?
      translation:
        it: In che giorno?
  utter_ask_search:
    - text: Spending or earnings?
      translation:
        it: Spese o entrate?
      buttons:
        - {title: Spending, payload: /SetSlots(search=spending), translation: {it: Spese}}
        - {title: Earnings, payload: /SetSlots(search=earnings), translation: {it: Entrate}}
  utter_ask_period:
    - text: For which period?
      translation:
        it: Per quale periodo?
  utter_confirm_transfer:
    - text: Shall I send {amount} to {payee}?
      translation:
        it: Invio {amount} a {payee}?
      buttons: &yes_or_no
        - {title: "Yes", payload: /SetSlots(confirmed=true), translation: {it: Sì}}
        - {title: "No", payload: /SetSlots(confirmed=false), translation: {it: "No"}}
  utter_confirm_card_payment:
    - text: "Shall I pay this towards your {card} card on {date}: {amount}?"
      translation:
        it: "Pago questo importo sulla carta {card} {date}: {amount}?"
      buttons: *yes_or_no
  utter_confirm_search:
    - text: Shall I add up your {search} for {vendor} in that period?
      translation:
        it: Sommo le tue {search} di quel periodo per {vendor}?
      buttons: *yes_or_no
  utter_explain_date:
    - text: The money leaves your account on that day.
      translation:
        it: Il denaro esce dal tuo conto quel giorno.
  utter_explain_period:
    - text: I add up only the transactions in that period, such as "last three weeks".
      translation:
        it: Sommo solo i movimenti di quel periodo, per esempio "le ultime tre settimane".

  # What the actions say.
  utter_balance:
    - text: You have {total} in your account.
      translation:
        it: Hai {total} sul conto.
  utter_card_balance:
    - text: You owe {total} on {party}.
      translation:
        it: Devi {total} sulla carta {party}.
  utter_payees:
    - text: You can send money to {names}.
      translation:
        it: Puoi inviare denaro a {names}.
  utter_who_for:
    - text: Who is it for?
      translation:
        it: Per chi è?
  utter_unknown_payee:
    - text: That is not one of your payees.
      translation:
        it: Non è tra i tuoi beneficiari.
  utter_need_more:
    - text: I need an amount above zero.
      translation:
        it: Mi serve un importo maggiore di zero.
  utter_too_much:
    - text: You have only {total}.
      translation:
        it: Hai solo {total}.
  utter_sent:
    - text: I have sent {total} to {party}.
      translation:
        it: Ho inviato {total} a {party}.
  utter_card_paid:
    - text: I will pay {total} towards your {party} card on {day}.
      translation:
        it: Pagherò {total} sulla carta {party} in data {day}.
  utter_nothing_owed:
    - text: You owe nothing on {party}.
      translation:
        it: Non devi nulla sulla carta {party}.
  utter_no_funds:
    - text: There is not enough money in your account, so I have paid nothing.
      translation:
        it: Sul conto non c'è abbastanza denaro, quindi non ho pagato nulla.
  utter_from_whom:
    - text: From whom?
      translation:
        it: Da chi?
  utter_at_which_vendor:
    - text: At which vendor?
      translation:
        it: Presso quale esercente?
  utter_unknown_vendor:
    - text: I found no {search} under that name.
      translation:
        it: Non ho trovato {search} con quel nome.
  utter_not_begun:
    - text: That period has not begun yet.
      translation:
        it: Quel periodo non è ancora iniziato.
  utter_spending:
    - text: From {start} to {end} you spent {total} at {party}, in {count}.
      translation:
        it: Dal {start} al {end} hai speso {total} presso {party}, in {count}.
  utter_earnings:
    - text: From {start} to {end} you earned {total} from {party}, in {count}.
      translation:
        it: Dal {start} al {end} hai ricevuto {total} da {party}, in {count}.
