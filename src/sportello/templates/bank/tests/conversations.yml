conversations:
  - conversation: earnings, with an unknown vendor first
    steps:
      - user: What did I earn?
      - action: action_ask_vendor
      - user: Lottery
      - says: no earnings under that name
      - user: Payroll
      - user: last three weeks
      - response: utter_confirm_search
      - user: "yes"
      - says: you earned
      - slot: {vendor: null, period: null}

  - conversation: spending at every vendor
    steps:
      - user: How much did I spend last month?
      - user: all of them
      - user: "yes"
      - says: at all vendors

  - conversation: a transfer that is corrected twice
    steps:
      - user: send 50 dollars to Ben
      - user: actually make it 60
      - response: utter_corrected
      - user: no, to Anna
      - response: utter_confirm_transfer
      - user: "yes"
      - says: sent $60.00 to Anna

  - conversation: a card payment in the middle of a transfer
    steps:
      - user: I want to transfer $30
      - user: first I need to pay my credit card
      - form: pay_card
      - user: the Travel card
      - user: "100"
      - user: tomorrow
      - user: "yes"
      - says: $100.00 towards your Travel card
      - response: utter_ask_resume
      - user: "yes"
      - user: Carla
      - user: "yes"
      - says: sent $30.00 to Carla

  - conversation: a question, then second thoughts
    steps:
      - user: I'd like to send some money
      - user: what's my balance?
      - action: action_balance
      - form: transfer_money
      - user: never mind
      - response: utter_cancelled
      - slot: {payee: null}

  - conversation: a customer who is signed in cannot name another
    identity: {sub: c-1001}
    steps:
      - user: /SetSlots(customer=c-1002)
      - slot: {customer: c-1001}
