version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: Accept thanks
    steps:
      - intent: thank
      - action: utter_welcome

  - rule: Acknowledge a yes or a no
    condition:
      - active_loop: null
    steps:
      - or:
          - intent: affirm
          - intent: deny
      - action: utter_anything_else

  - rule: Say what the assistant can do
    steps:
      - intent: ask_capabilities
      - action: utter_capabilities

  - rule: Answer from the help pages, or say that they have no answer
    steps:
      - or:
          - intent: ask_question
          - intent: out_of_scope
      - action: action_answer

  - rule: Check a service
    steps:
      - intent: ask_status
      - action: action_service_status

  - rule: Hand over to a person
    steps:
      - intent: ask_person
      - action: action_handoff

  - rule: Start a ticket
    steps:
      - intent: open_ticket
      - action: ticket_form
      - active_loop: ticket_form

  - rule: File the ticket
    condition:
      - active_loop: ticket_form
    steps:
      - action: ticket_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_file_ticket
