version: "3.1"

rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: take thanks
    steps:
      - intent: thank
      - action: utter_welcome

  - rule: tell the opening hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: hand over to a person
    steps:
      - intent: ask_for_person
      - action: action_handoff

  - rule: start a booking
    steps:
      - intent: book_table
      - action: booking_form
      - active_loop: booking_form

  - rule: finish a booking
    condition:
      - active_loop: booking_form
    steps:
      - action: booking_form
      - active_loop: null
      - action: utter_booked
