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

slots:
  payee:
    type: any
    title: recipient
    mappings:
      - {type: from_entity, entity: payee, conditions: [{active_loop: transfer_form}]}
      - {type: from_text, conditions: [{active_loop: transfer_form, requested_slot: payee}]}
  amount:
    type: any
    mappings:
      - type: from_entity
        entity: amount-of-money
        conditions: &paying [{active_loop: transfer_form}, {active_loop: card_form}]
      - {type: from_entity, entity: balance_part, conditions: [{active_loop: card_form}]}
      - {type: from_entity, entity: number, conditions: *paying}
  card:
    type: any
    check: {choices: [Everyday, Travel, Rewards]}
    mappings:
      - {type: from_entity, entity: card, conditions: [{active_loop: card_form}]}
      - {type: from_text, conditions: [{active_loop: card_form, requested_slot: card}]}
  date:
    type: any
    check: {date: future}
    mappings:
      - {type: from_entity, entity: time, conditions: [{active_loop: card_form}]}
  search:
    type: any
    mappings:
      - {type: from_trigger_intent, intent: check_spending, value: spending}
      - {type: from_trigger_intent, intent: check_earnings, value: earnings}
  vendor:
    type: any
    mappings:
      - {type: from_entity, entity: vendor, conditions: [{active_loop: search_form}]}
      - {type: from_text, conditions: [{active_loop: search_form, requested_slot: vendor}]}
  period:
    type: any
    mappings:
      - {type: from_entity, entity: time, conditions: [{active_loop: search_form}]}

forms:
  transfer_form:
    title: the transfer
    confirm: true
    required_slots: [payee, amount]
  card_form:
    title: the card payment
    confirm: true
    required_slots: [card, amount, date]
  search_form:
    title: the search
    confirm: true
    required_slots: [search, vendor, period]

actions:
  - action_balance
  - action_payees
  - action_transfer
  - action_pay_card
  - action_search
  - action_ask_payee
  - action_ask_vendor
  - validate_transfer_form
  - validate_card_form
  - validate_search_form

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

  utter_ask_transfer_form_amount:
    - text: How much do you want to send?
  utter_ask_card_form_amount:
    - text: How much do you want to pay? You can also say "the minimum" or "the full balance".
  utter_ask_card:
    - text: Which card?
      buttons:
        - {title: Everyday, payload: Everyday}
        - {title: Travel, payload: Travel}
        - {title: Rewards, payload: Rewards}
  utter_ask_date:
    - text: On which day?
  utter_ask_search:
    - text: Spending or earnings?
      buttons:
        - {title: Spending, payload: /check_spending}
        - {title: Earnings, payload: /check_earnings}
  utter_ask_period:
    - text: For which period?
  utter_explain_date:
    - text: The money leaves your account on that day.
  utter_explain_period:
    - text: I add up only the transactions in that period, such as "last three weeks".
