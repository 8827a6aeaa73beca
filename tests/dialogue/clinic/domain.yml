slots:
  doctor: {type: categorical, values: [Dr Rossi, Dr Bianchi, Dr Verdi]}
  day: {type: date}
  old_day: {type: date}
  hour: {type: time}
  patient: {type: person}
  reason: {type: text}
  visit: {type: text}
  is_booked: {type: bool}
  is_cancelled: {type: bool}
responses:
  utter_ask_doctor:
    - text: Which doctor?
      buttons:
        - {title: Dr Rossi, payload: /SetSlots(doctor=Dr Rossi)}
        - {title: Dr Bianchi, payload: /SetSlots(doctor=Dr Bianchi)}
        - {title: Dr Verdi, payload: /SetSlots(doctor=Dr Verdi)}
  utter_ask_visit:
    - text: Which appointment?
      buttons:
        - {title: "14 January, Dr Rossi", payload: /SetSlots(visit=A1)}
        - {title: "20 January, Dr Verdi", payload: /SetSlots(visit=A2)}
  utter_ask_day: [text: "On which day?"]
  utter_ask_old_day: [text: "When is the appointment now?"]
  utter_ask_hour: [text: "At what time?"]
  utter_ask_patient: [text: "Who is the patient?"]
  utter_ask_reason: [text: "What is the visit for?"]
  utter_ask_is_booked: [text: "{doctor} on {day} at {hour} for {patient}: shall I book it?"]
  utter_ask_is_cancelled: [text: "Shall I cancel appointment {visit}?"]
  utter_booked: [text: Booked.]
  utter_visit_cancelled: [text: The appointment is cancelled.]
  utter_moved: [text: "Moved from {old_day} to {day}."]
  utter_left: [text: I have changed nothing.]
