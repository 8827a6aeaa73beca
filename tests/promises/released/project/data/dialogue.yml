version: "3.1"

rules:
  - rule: start a sale
    steps:
      - intent: buy_ticket
      - action: ticket_form
      - active_loop: ticket_form
  - rule: finish a sale
    condition:
      - active_loop: ticket_form
    steps:
      - action: ticket_form
      - active_loop: null
      - action: utter_sold

stories:
  - story: a short visit
    steps:
      - intent: greet
      - action: utter_greet
      - action: utter_timetable
      - intent: thank
      - action: utter_welcome
