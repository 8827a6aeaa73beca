version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - ask_capabilities
  - ask_question:
      title: Search the help pages
  - ask_status:
      title: Check a service
  - open_ticket:
      title: Open a ticket
  - ask_person:
      title: Talk to a person
  - out_of_scope

entities:
  - service

slots:
  description:
    type: text
    title: problem
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: description
  urgency:
    type: text
    title: urgency
    influence_conversation: false
    check:
      choices: [low, normal, high]
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: urgency
  email:
    type: text
    title: email address
    influence_conversation: false
    check:
      pattern: '[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+'
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: email

forms:
  ticket_form:
    title: the ticket
    confirm: true
    required_slots: [description, urgency, email]

actions:
  - action_file_ticket

responses:
  utter_greet:
    - text: Hello! This is the IT help desk. Ask me a question, check a service, or open a ticket.
  utter_capabilities:
    - text: I answer from the IT help pages, check whether a service is up, and open tickets.
      buttons:
        - title: Set up the VPN
          payload: How do I set up the VPN?
        - title: Is anything down?
          payload: /ask_status
        - title: Open a ticket
          payload: /open_ticket
  utter_goodbye:
    - text: Goodbye!
  utter_welcome:
    - text: You're welcome.
  utter_anything_else:
    - text: All right. Tell me if you need anything else.
  utter_ask_description:
    - text: What is the problem? A sentence or two is enough.
  utter_ask_urgency:
    - text: "How urgent is it: low, normal or high?"
      buttons:
        - title: Low
          payload: low
        - title: Normal
          payload: normal
        - title: High
          payload: high
  utter_ask_email:
    - text: Which email address should we reply to?
  utter_invalid_email:
    - text: That does not look like an email address.
  utter_ticket_filed:
    - text: I have opened ticket {number}. We will write to {email} within one working day.
