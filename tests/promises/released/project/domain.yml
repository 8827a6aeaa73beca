version: "3.1"

intents: [greet, buy_ticket, inform, thank]
entities: [city, number]

slots:
  city:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: city}]
  seats:
    type: any
    check: {min: 1, max: 6}
    mappings: [{type: from_entity, entity: number}]

forms:
  ticket_form: {confirm: true, required_slots: [city, seats]}

responses:
  utter_greet:
    - text: Welcome to the ferry office.
      buttons: [{title: Buy a ticket, payload: /buy_ticket}]
  utter_timetable: [{text: Ferries leave on the hour.}]
  utter_ask_city: [{text: "Where to?"}]
  utter_ask_seats: [{text: "How many seats?"}]
  utter_sold: [{text: "{seats} seats to {city}."}]
  utter_welcome: [{text: Have a good crossing.}]
