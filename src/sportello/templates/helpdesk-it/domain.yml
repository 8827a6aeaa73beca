version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - ask_capabilities
  - ask_question:
      title: Cerca nelle guide
  - ask_status:
      title: Controlla un servizio
  - open_ticket:
      title: Apri un ticket
  - ask_person:
      title: Parla con una persona
  - out_of_scope

entities:
  - service

slots:
  description:
    type: text
    title: problema
    influence_conversation: false
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: description
  urgency:
    type: text
    title: urgenza
    influence_conversation: false
    check:
      choices: [bassa, normale, alta]
    mappings:
      - type: from_text
        conditions:
          - active_loop: ticket_form
            requested_slot: urgency
  email:
    type: text
    title: indirizzo email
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
    title: il ticket
    confirm: true
    required_slots: [description, urgency, email]

actions:
  - action_file_ticket

responses:
  utter_greet:
    - text: Ciao! Qui è l'assistenza informatica. Fammi una domanda, controlla un servizio o apri un ticket.
  utter_capabilities:
    - text: Rispondo in base alle guide, controllo se un servizio funziona e apro ticket.
      buttons:
        - title: Configura la VPN
          payload: Come configuro la VPN?
        - title: Ci sono disservizi?
          payload: /ask_status
        - title: Apri un ticket
          payload: /open_ticket
  utter_goodbye:
    - text: A presto!
  utter_welcome:
    - text: Di niente.
  utter_anything_else:
    - text: Va bene. Dimmi se ti serve altro.
  utter_ask_description:
    - text: Qual è il problema? Bastano una o due frasi.
  utter_ask_urgency:
    - text: "L'urgenza è bassa, normale o alta?"
      buttons:
        - title: Bassa
          payload: bassa
        - title: Normale
          payload: normale
        - title: Alta
          payload: alta
  utter_ask_email:
    - text: A quale indirizzo email dobbiamo rispondere?
  utter_invalid_email:
    - text: Non sembra un indirizzo email.
  utter_ticket_filed:
    - text: Ho aperto il ticket {number}. Scriveremo a {email} entro un giorno lavorativo.
