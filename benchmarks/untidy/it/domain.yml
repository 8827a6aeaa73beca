version: "3.1"

intents:
  - greet
  - thank
  - inform
  - ask_hours: {title: Orari della biglietteria}
  - ask_price: {title: Prezzi}
  - buy_ticket: {title: Comprare un biglietto}
  - report_lost: {title: Segnalare un oggetto smarrito}

entities: [number, city]

slots:
  city:
    type: any
    title: destinazione
    check: {choices: [Roma, Milano, Napoli, Torino, Bari]}
    mappings:
      - {type: from_entity, entity: city, conditions: [{active_loop: ticket_form}]}
      - {type: from_text, conditions: [{active_loop: ticket_form, requested_slot: city}]}
  passengers:
    type: any
    title: passeggeri
    check: {min: 1, max: 8}
    mappings:
      - {type: from_entity, entity: number, conditions: [{active_loop: ticket_form}]}
  name:
    type: any
    title: nome
    mappings:
      - type: from_text
        conditions:
          - {active_loop: ticket_form, requested_slot: name}
          - {active_loop: lost_form, requested_slot: name}
  discount:
    type: any
    title: codice sconto
    optional: true
    mappings:
      - {type: from_text, conditions: [{active_loop: ticket_form, requested_slot: discount}]}
  item:
    type: any
    title: oggetto
    mappings:
      - {type: from_text, conditions: [{active_loop: lost_form, requested_slot: item}]}

forms:
  ticket_form: {title: il biglietto, confirm: true, required_slots: [city, passengers, name, discount]}
  lost_form: {title: la segnalazione, confirm: true, required_slots: [item, name]}

actions: [action_buy_ticket, action_report_lost]

responses:
  utter_greet:
    - text: Buongiorno! Vendo biglietti e raccolgo segnalazioni di oggetti smarriti.
  utter_welcome:
    - text: Prego.
  utter_hours:
    - text: La biglietteria è aperta dalle 6 alle 21.
  utter_price:
    - text: Ogni biglietto costa 19 euro.
  utter_ask_city:
    - text: Per quale città?
  utter_ask_passengers:
    - text: Per quante persone?
  utter_ask_name:
    - text: A che nome?
  utter_ask_discount:
    - text: Hai un codice sconto?
  utter_ask_item:
    - text: Che cosa hai perso?
  utter_explain_name:
    - text: Il personale lo confronta con un documento.
