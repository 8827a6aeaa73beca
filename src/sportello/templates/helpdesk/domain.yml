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
      translation: {it: Cerca nelle guide}
  - ask_status:
      title: Check a service
      translation: {it: Controlla un servizio}
  - open_ticket:
      title: Open a ticket
      translation: {it: Apri un ticket}
  - ask_person:
      title: Talk to a person
      translation: {it: Parla con una persona}
  - out_of_scope

entities:
  - service

slots:
  description:
    type: text
    title: problem
    translation: {it: problema}
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: description
  urgency:
    type: text
    title: urgency
    translation:
      it: {title: urgenza, values: {low: bassa, normal: normale, high: alta}}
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
    translation: {it: indirizzo email}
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
    translation: {it: il ticket}
    confirm: true
    required_slots: [description, urgency, email]

actions:
  - action_file_ticket

responses:
  utter_greet:
    - text: Hello! This is the IT help desk. Ask me a question, check a service, or open a ticket.
      translation:
        it: Ciao! Qui è l'assistenza informatica. Fammi una domanda, controlla un servizio o apri un ticket.
  utter_capabilities:
    - text: I answer from the IT help pages, check whether a service is up, and open tickets.
      translation:
        it: Rispondo in base alle guide, controllo se un servizio funziona e apro ticket.
      buttons:
        - title: Set up the VPN
          payload: How do I set up the VPN?
          translation: {it: {title: Configura la VPN, payload: "Come configuro la VPN?"}}
        - title: Is anything down?
          payload: /ask_status
          translation: {it: "Ci sono disservizi?"}
        - title: Open a ticket
          payload: /open_ticket
          translation: {it: Apri un ticket}
  utter_goodbye:
    - text: Goodbye!
      translation:
        it: A presto!
  utter_welcome:
    - text: You're welcome.
      translation:
        it: Di niente.
  utter_anything_else:
    - text: All right. Tell me if you need anything else.
      translation:
        it: Va bene. Dimmi se ti serve altro.
  utter_ask_description:
    - text: What is the problem? A sentence or two is enough.
      translation:
        it: Qual è il problema? Bastano una o due frasi.
  utter_ask_urgency:
    - text: "How urgent is it: low, normal or high?"
      translation:
        it: "L'urgenza è bassa, normale o alta?"
      buttons:
        - title: Low
          payload: low
          translation: {it: {title: Bassa, payload: bassa}}
        - title: Normal
          payload: normal
          translation: {it: {title: Normale, payload: normale}}
        - title: High
          payload: high
          translation: {it: {title: Alta, payload: alta}}
  utter_ask_email:
    - text: Which email address should we reply to?
      translation:
        it: A quale indirizzo email dobbiamo rispondere?
  utter_invalid_email:
    - text: That does not look like an email address.
      translation:
        it: Non sembra un indirizzo email.
  utter_ticket_filed:
    - text: I have opened ticket {number}. We will write to {email} within one working day.
      translation:
        it: Ho aperto il ticket {number}. Scriveremo a {email} entro un giorno lavorativo.
