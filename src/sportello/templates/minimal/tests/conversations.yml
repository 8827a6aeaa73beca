conversations:
  - conversation: a booking, with a question and a correction
    steps:
      - user: could I book a table for 3?
      - response: utter_ask_when
      - user: what time do you close?
      - response: utter_hours
      - response: utter_ask_when
      - user: tomorrow at 8 pm
      - user: actually make it 5
      - slot: {guests: 5}
      - user: Taylor
      - response: utter_ask_confirm
      - user: "yes"
      - says: table for 5
