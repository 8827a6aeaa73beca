version: "3.1"

rules:
  - rule: greet
    steps: [intent: greet, action: utter_greet, action: utter_help]
  - rule: help
    steps: [intent: help, action: utter_help]
  - rule: say goodbye
    steps: [intent: goodbye, action: utter_goodbye]
  - rule: take thanks
    steps: [intent: thank, action: utter_welcome]
  - rule: own up to being a bot
    steps: [intent: is_bot, action: utter_is_bot]
  - rule: decline other topics
    steps: [intent: out_of_scope, action: utter_out_of_scope]
  - rule: hand over to a person
    steps: [intent: ask_for_person, action: action_handoff]
  - rule: show a balance
    steps: [intent: check_balance, action: action_balance]
  - rule: list the payees
    steps: [intent: list_payees, action: action_payees]
  - rule: tell the fees
    steps: [intent: ask_fees, action: utter_fees]
