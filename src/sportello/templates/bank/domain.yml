version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - help
  - is_bot
  - inform
  - out_of_scope
  - ask_for_person: {title: Talk to a person}
  - check_balance: {title: See a balance}
  - list_payees: {title: List my payees}
  - ask_fees: {title: Transfer fees}
  - transfer: {title: Send money}
  - pay_card: {title: Pay a credit card}
  - check_spending: {title: See what I spent}
  - check_earnings: {title: See what I earned}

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
    mappings:
      - type: from_llm
      - {type: from_entity, entity: payee, conditions: [active_flow: transfer_money]}
  amount:
    type: money
    currency: USD
    values: [minimum, full balance]
    mappings:
      - type: from_llm
      - {type: from_entity, entity: balance_part, conditions: [active_flow: pay_card]}
  card:
    type: categorical
    values: [Everyday, Travel, Rewards]
    mappings:
      - type: from_llm
      - {type: from_entity, entity: card, conditions: [active_flow: pay_card]}
  date:
    type: date
    check: {date: future}
  search:
    type: categorical
    values: [spending, earnings]
    mappings:
      - type: from_llm
      - {type: from_intent, intent: check_spending, value: spending, conditions: &searching [active_flow: search_transactions]}
      - {type: from_intent, intent: check_earnings, value: earnings, conditions: *searching}
  vendor:
    type: text
    mappings:
      - type: from_llm
      - {type: from_entity, entity: vendor, conditions: *searching}
  period:
    type: any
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
  utter_help:
    - text: I can show balances, send money, pay a card, and add up what you spent or earned.
      buttons:
        - {title: My balance, payload: /check_balance}
        - {title: Send money, payload: /transfer}
        - {title: Pay a card, payload: /pay_card}
        - {title: "What did I earn?", payload: /check_earnings}
  utter_goodbye:
    - text: Goodbye!
  utter_welcome:
    - text: You are welcome.
  utter_is_bot:
    - text: I am a program, but I can pass you to a person.
  utter_out_of_scope:
    - text: I can only help with your accounts.
  utter_fees:
    - text: Transfers are free.

  utter_ask_transfer_amount:
    - text: How much do you want to send?
  utter_ask_card_amount:
    - text: How much do you want to pay? You can also say "the minimum" or "the full balance".
  utter_need_a_sum:
    - text: I need a sum of money.
  utter_ask_card:
    - text: Which card?
      buttons:
        - {title: Everyday, payload: /SetSlots(card=Everyday)}
        - {title: Travel, payload: /SetSlots(card=Travel)}
        - {title: Rewards, payload: /SetSlots(card=Rewards)}
  utter_ask_date:
    - text: On which day?
  utter_ask_search:
    - text: Spending or earnings?
      buttons:
        - {title: Spending, payload: /SetSlots(search=spending)}
        - {title: Earnings, payload: /SetSlots(search=earnings)}
  utter_ask_period:
    - text: For which period?
  utter_confirm_transfer:
    - text: Shall I send {amount} to {payee}?
      buttons: &yes_or_no
        - {title: "Yes", payload: /SetSlots(confirmed=true)}
        - {title: "No", payload: /SetSlots(confirmed=false)}
  utter_confirm_card_payment:
    - text: "Shall I pay this towards your {card} card on {date}: {amount}?"
      buttons: *yes_or_no
  utter_confirm_search:
    - text: Shall I add up your {search} for {vendor} in that period?
      buttons: *yes_or_no
  utter_explain_date:
    - text: The money leaves your account on that day.
  utter_explain_period:
    - text: I add up only the transactions in that period, such as "last three weeks".
