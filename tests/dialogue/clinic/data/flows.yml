flows:
  book_visit:
    name: the booking
    description: Book a new appointment with a doctor.
    steps:
      - {collect: doctor, description: the doctor to see}
      - {collect: day, description: the day of the appointment}
      - {collect: hour, description: the time of the appointment}
      - {collect: patient, description: the patient's full name}
      - {collect: reason, description: what the visit is for}
      - collect: is_booked
        ask_before_filling: true
        next:
          - {if: slots.is_booked, then: [{action: utter_booked, next: END}]}
          - else: [{action: utter_left, next: END}]
  cancel_visit:
    name: the cancellation
    description: Cancel an existing appointment.
    steps:
      - {collect: visit, description: the appointment to cancel}
      - collect: is_cancelled
        ask_before_filling: true
        next:
          - {if: slots.is_cancelled, then: [{action: utter_visit_cancelled, next: END}]}
          - else: [{action: utter_left, next: END}]
  move_visit:
    name: the move
    description: Move an existing appointment to another day.
    steps:
      - {collect: old_day, description: the day of the existing appointment}
      - {collect: day, description: the new day}
      - action: utter_moved
