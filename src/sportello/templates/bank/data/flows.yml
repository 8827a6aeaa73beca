flows:
  transfer_money:
    name: the transfer
    translation: {it: {name: il bonifico}}
    description: Send money to a person.
    nlu_trigger: [intent: transfer]
    steps:
      - collect: payee
        description: the person who receives the money
      - collect: amount
        description: how much money to send
        utter: utter_ask_transfer_amount
        rejections:
          - if: slots.amount = "minimum" or slots.amount = "full balance"
            utter: utter_need_a_sum
      - id: read_back
        collect: confirmed
        utter: utter_confirm_transfer
        ask_before_filling: true
        next:
          - if: slots.confirmed
            then: [{action: action_transfer, next: END}]
          - else: [{action: action_ask_what_to_change, next: read_back}]

  pay_card:
    name: the card payment
    translation: {it: {name: il pagamento della carta}}
    description: Pay off a credit card, in part or in full.
    nlu_trigger: [intent: pay_card]
    steps:
      - collect: card
        description: the credit card to pay
      - collect: amount
        description: how much to pay, or "minimum" or "full balance"
        utter: utter_ask_card_amount
      - collect: date
        description: the day of the payment
      - id: read_back
        collect: confirmed
        utter: utter_confirm_card_payment
        ask_before_filling: true
        next:
          - if: slots.confirmed
            then: [{action: action_pay_card, next: END}]
          - else: [{action: action_ask_what_to_change, next: read_back}]

  search_transactions:
    name: the search
    translation: {it: {name: la ricerca}}
    description: Add up what was spent or earned, by vendor and period.
    nlu_trigger: [intent: check_spending, intent: check_earnings]
    steps:
      - collect: search
        description: whether to add up money that was spent or money that was earned
      - collect: vendor
        description: the shop or the payer, or all of them
      - collect: period
        description: the period of time to look at
      - id: read_back
        collect: confirmed
        utter: utter_confirm_search
        ask_before_filling: true
        next:
          - if: slots.confirmed
            then: [{action: action_search, next: END}]
          - else: [{action: action_ask_what_to_change, next: read_back}]
