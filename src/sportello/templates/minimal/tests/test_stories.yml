version: "3.1"

stories:
  - story: ask for the hours and leave
    steps:
      - user: when are you open?
        intent: ask_hours
      - action: utter_hours
      - user: bye
        intent: goodbye
      - action: utter_goodbye
