version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - ask_hours: {title: Opening hours}
  - book_table: {title: Book a table}
  - inform
  - ask_for_person: {title: Talk to a person}

entities: [number, time]

slots:
  guests:
    type: any
    title: number of guests
    check: {min: 1, max: 12}
    mappings:
      - {type: from_entity, entity: number, conditions: [{active_loop: booking_form}]}
  when:
    type: any
    title: time
    check: {date: future}
    mappings:
      - {type: from_entity, entity: time, conditions: [{active_loop: booking_form}]}
  name:
    type: any
    mappings:
      - {type: from_text, conditions: [{active_loop: booking_form, requested_slot: name}]}

forms:
  booking_form:
    title: your booking
    confirm: true
    required_slots: [guests, when, name]

responses:
  utter_greet:
    - text: Hello! I can book a table, or tell you when we are open.
      buttons:
        - {title: Book a table, payload: /book_table}
        - {title: Opening hours, payload: /ask_hours}
  utter_goodbye:
    - text: Goodbye!
  utter_welcome:
    - text: You are welcome.
  utter_hours:
    - text: We are open every day from noon to 11 pm.
  utter_ask_guests:
    - text: For how many people?
  utter_ask_when:
    - text: For which day and time?
  utter_ask_name:
    - text: Under which name?
  utter_explain_name:
    - text: We put it on the table, so that you can find it.
  utter_booked:
    - text: Done. The table for {guests} is under the name {name}.
