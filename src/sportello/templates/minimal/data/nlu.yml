version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - hi there
      - hey
      - good morning
      - good evening
      - what can you do?

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - see you later
      - have a nice day
      - good night

  - intent: thank
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - great, thank you very much
      - cheers

  - intent: ask_hours
    examples: |
      - when are you open?
      - what are your opening hours
      - what time do you close
      - are you open on Sunday?
      - when do you open
      - how late are you open tonight

  - intent: book_table
    examples: |
      - I'd like to book a table
      - book a table for 4
      - can I make a reservation?
      - a table for two tomorrow at 8 pm, please
      - reserve a table on Friday
      - do you have a table free tonight
      - I want to come for dinner with 3 friends

  - intent: inform
    examples: |
      - 4
      - two people
      - we are six
      - tomorrow at 7 pm
      - on Saturday at noon
      - actually make it 5
      - Taylor
      - my name is Kim

  - intent: ask_for_person
    examples: |
      - I want to talk to a person
      - can I speak to a human
      - get me someone from the staff
      - operator please
