version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hello there
      - good morning
      - hi
  - intent: thank
    examples: |
      - thanks
      - thank you
      - many thanks
  - intent: buy_ticket
    examples: |
      - I want a ticket
      - I need a ticket to [Capri](city)
      - a ticket to [Ischia](city) please
      - can I buy a ticket to [Procida](city)
      - sell me a ticket to [Napoli]{"entity": "city", "value": "Naples"}
      - buy a ticket to [Sorrento](city)
  - intent: inform
    examples: |
      - [Capri](city)
      - to [Ischia](city)
      - 2
      - three seats
      - 4 seats
  - lookup: city
    examples: |
      - Amalfi
      - Positano
