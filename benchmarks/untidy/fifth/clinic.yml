# Model-written and model-labelled, from the docs and the bot alone, without running it.
# For tests/dialogue/clinic.
# The clock starts on a Monday. "Booked." names no values, so they are checked at the read-back.
now: 2031-01-06T08:00
conversations:
- conversation: day and hour together, then a later hour
  steps:
  - user: "hi id like to book an appointment with dr rossi"
  - user: "thursday at 10am"
  - user: "Marta Keane"
  - user: "sore throat"
  - user: "could we do 11:30 instead"
  - slot: {doctor: Dr Rossi, day: "2031-01-09", hour: "11:30", patient: Marta Keane}
  - user: "yes"
  - action: utter_booked
- conversation: nearly everything in the first message and a new doctor
  steps:
  - user: "Please book Dr Verdi on 15 January at 3pm for Owen Pratt"
  - user: "A check-up"
  - user: "Sorry, I mixed up the names. His doctor is Dr Bianchi."
  - slot: {doctor: Dr Bianchi, day: "2031-01-15", hour: "15:00", patient: Owen Pratt}
  - user: "Yes, book it."
  - action: utter_booked
- conversation: the last doctor on the list
  steps:
  - user: "need to see a doctor"
  - user: "the last one"
  - user: "tomorrow"
  - user: "9am"
  - user: "its for my son, Theo Lindqvist"
  - user: "earache"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "09:00", patient: Theo Lindqvist}
  - user: "yes pls"
  - action: utter_booked
- conversation: any doctor but one
  steps:
  - user: "can i get an appointment"
  - user: "not rossi again please. bianchi"
  - user: "jan 16 at 2pm"
  - user: "Priya Nandan"
  - user: "migraines"
  - slot: {doctor: Dr Bianchi, day: "2031-01-16", hour: "14:00", patient: Priya Nandan}
  - user: "ok great"
  - action: utter_booked
- conversation: the day before the doctor
  steps:
  - user: "I want to make a new appointment"
  - user: "it has to be on friday"
  - user: "Dr Verdi"
  - user: "half past four"
  - user: "Colin Ashby"
  - user: "my knee is swollen"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "16:30", patient: Colin Ashby}
  - user: "Yes"
  - action: utter_booked
- conversation: the day changed while the hour is asked
  steps:
  - user: "book me in with dr bianchi"
  - user: "wednesday"
  - user: "ugh no i work wednesday, thursday"
  - user: "5pm"
  - user: "Dana Whitlock"
  - user: "blood test results"
  - slot: {doctor: Dr Bianchi, day: "2031-01-09", hour: "17:00", patient: Dana Whitlock}
  - user: "yep"
  - action: utter_booked
- conversation: checking the diary
  steps:
  - user: "Appointment with Dr Rossi please"
  - user: "Just a moment, I'm fetching my diary"
  - user: "The 22nd of January at 10:15"
  - user: "Edith Marlowe"
  - user: "Blood pressure review"
  - slot: {doctor: Dr Rossi, day: "2031-01-22", hour: "10:15", patient: Edith Marlowe}
  - user: "Yes, that's lovely"
  - action: utter_booked
- conversation: why the name is needed
  steps:
  - user: "book dr verdi tomorrow at 2pm"
  - user: "why do you need a name"
  - user: "fair enough, Jonas Feld"
  - user: "rash on my arm"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "14:00", patient: Jonas Feld}
  - user: "go ahead"
  - action: utter_booked
- conversation: the reason cannot be skipped
  steps:
  - user: "i need an appointment with dr bianchi on jan 13 at 9:30"
  - user: "Lena Okoro"
  - user: "id rather skip that one"
  - user: "ok its back pain"
  - slot: {doctor: Dr Bianchi, day: "2031-01-13", hour: "09:30", patient: Lena Okoro}
  - slot: {reason: back pain}
  - user: "yes"
  - action: utter_booked
- conversation: back from the hour to the day
  steps:
  - user: "new appointment w dr rossi"
  - user: "17 january"
  - user: "go back"
  - user: "21 january"
  - user: "noon"
  - user: "Sam Tolliver"
  - user: "flu jab"
  - slot: {doctor: Dr Rossi, day: "2031-01-21", hour: "12:00", patient: Sam Tolliver}
  - user: "yeah"
  - action: utter_booked
- conversation: a question repeated
  steps:
  - user: "I'd like to see Dr Verdi on Friday"
  - user: "Pardon, could you repeat that?"
  - says: "At what time"
  - user: "3:45 pm"
  - user: "Harold Binns"
  - user: "A persistent cough"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "15:45", patient: Harold Binns}
  - user: "Yes please"
  - action: utter_booked
- conversation: a misspelt surname
  steps:
  - user: "book dr rossi for jan 23 at 11am"
  - user: "Nora Haley"
  - user: "allergy test"
  - user: "typo in the name sorry, its Nora Hailey"
  - slot: {doctor: Dr Rossi, day: "2031-01-23", hour: "11:00", patient: Nora Hailey}
  - user: "yes correct"
  - action: utter_booked
- conversation: a yes with a new day
  steps:
  - user: "can u book dr bianchi tomorrow 4pm"
  - user: "Felix Amari"
  - user: "stomach ache"
  - user: "yes but on wednesday not tomorrow"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "16:00", patient: Felix Amari}
  - user: "yes"
  - action: utter_booked
- conversation: a yes with a question about what to bring
  steps:
  - user: "Book Dr Verdi for January 24 at 9am"
  - user: "The patient is Iris Calloway"
  - user: "annual physical"
  - slot: {doctor: Dr Verdi, day: "2031-01-24", hour: "09:00", patient: Iris Calloway}
  - user: "Yes, book it please. Do I need to bring anything?"
  - action: utter_booked
- conversation: a doubtful yes before a sure one
  steps:
  - user: "appointment with dr rossi thursday 1pm"
  - user: "Milo Garrity"
  - user: "dizzy spells"
  - user: "hmm i might be able to make that, not sure"
  - slot: {doctor: Dr Rossi, day: "2031-01-09", hour: "13:00", patient: Milo Garrity}
  - user: "ok checked, yes book it"
  - action: utter_booked
- conversation: parking asked in place of the name
  steps:
  - user: "i want to book dr bianchi on 27 january at 10am"
  - user: "is there parking at the clinic?"
  - user: "Tessa Brandt"
  - user: "mole check"
  - slot: {doctor: Dr Bianchi, day: "2031-01-27", hour: "10:00", patient: Tessa Brandt}
  - user: "sure"
  - action: utter_booked
- conversation: a question about a day is no answer
  steps:
  - user: "Can I book a visit with Dr Verdi"
  - user: "are you even open on saturdays?"
  - user: "lets just say friday at 11am"
  - user: "Ravi Solanki"
  - user: "sprained wrist"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "11:00", patient: Ravi Solanki}
  - user: "yes"
  - action: utter_booked
- conversation: no hour in mind yet
  steps:
  - user: "book dr rossi for january 28"
  - user: "dunno yet tbh"
  - user: "ok 2:30pm"
  - user: "Gwen Ferris"
  - user: "prescription renewal"
  - slot: {doctor: Dr Rossi, day: "2031-01-28", hour: "14:30", patient: Gwen Ferris}
  - user: "yup"
  - action: utter_booked
- conversation: a booking dropped halfway
  steps:
  - user: "i need a doctors appointment"
  - user: "bianchi"
  - user: "tomorrow"
  - user: "nah never mind, im going to urgent care"
  - form: null
- conversation: a booking refused at the read-back
  steps:
  - user: "Book Dr Verdi on 16 January at 10am"
  - user: "Paul Redfern"
  - user: "Shoulder pain"
  - user: "On second thoughts, don't book anything. I'll ring another time."
  - form: null
- conversation: day and hour both changed
  steps:
  - user: "book dr bianchi jan 15 at 9am"
  - user: "Alma Reyner"
  - user: "follow up"
  - user: "can we make that the 17th at 3pm"
  - slot: {doctor: Dr Bianchi, day: "2031-01-17", hour: "15:00", patient: Alma Reyner}
  - user: "perfect"
  - action: utter_booked
- conversation: a cancellation in the middle of a booking
  steps:
  - user: "book dr rossi on 29 january at 4pm"
  - user: "oh first i need to cancel my existing appointment"
  - user: "the one on 20 january"
  - slot: {visit: A2}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "yes lets carry on"
  - user: "Hugo Lantry"
  - user: "chest infection"
  - slot: {doctor: Dr Rossi, day: "2031-01-29", hour: "16:00", patient: Hugo Lantry}
  - user: "yes"
  - action: utter_booked
- conversation: a cancellation and a booking asked together
  steps:
  - user: "I need to cancel an appointment and then book a new one"
  - user: "the first one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "Dr Bianchi, 30 January at 10am"
  - user: "Celia Norwood"
  - user: "asthma review"
  - slot: {doctor: Dr Bianchi, day: "2031-01-30", hour: "10:00", patient: Celia Norwood}
  - user: "yes"
  - action: utter_booked
- conversation: an appointment chosen by its doctor
  steps:
  - user: "cant make my appointment, need to cancel"
  - user: "the one with verdi"
  - slot: {visit: A2}
  - user: "yes cancel it"
  - action: utter_visit_cancelled
- conversation: the other appointment is to be cancelled
  steps:
  - user: "Please cancel my appointment"
  - user: "14 January"
  - user: "Oh no, not that one, I meant the one with Dr Verdi"
  - slot: {visit: A2}
  - user: "Yes"
  - action: utter_visit_cancelled
- conversation: the appointment is kept after all
  steps:
  - user: "cancel an appointment"
  - user: "second one"
  - user: "actually no, i want to keep it"
  - form: null
- conversation: a fee asked before cancelling
  steps:
  - user: "i wanna cancel my appt"
  - user: "the rossi one"
  - slot: {visit: A1}
  - user: "wait will i get charged for cancelling?"
  - user: "whatever, yes"
  - action: utter_visit_cancelled
- conversation: looking for the letter
  steps:
  - user: "I have to cancel a visit"
  - user: "hold on, let me find the letter"
  - user: "It's the 20 January one"
  - slot: {visit: A2}
  - user: "Yes, please do"
  - action: utter_visit_cancelled
- conversation: both days of a move in one answer
  steps:
  - user: "need to reschedule my appointment"
  - user: "sorry say that again?"
  - says: "When is the appointment now"
  - user: "its on 14 january and i want it on 23 january"
  - action: utter_moved
  - says: "14 January|January 14"
  - says: "23 January|January 23"
- conversation: the old day of a move corrected
  steps:
  - user: "can i move my appointment to a different day"
  - user: "january 13"
  - user: "sorry, the current one is actually on january 14"
  - slot: {old_day: "2031-01-14"}
  - user: "move it to january 21"
  - action: utter_moved
  - says: "14 January|January 14"
  - says: "21 January|January 21"
- conversation: a day ruled out for a move
  steps:
  - user: "I'd like to move my appointment"
  - user: "It's on 20 January at the moment"
  - user: "Well I definitely can't do the 22nd"
  - user: "The 24th of January would suit"
  - action: utter_moved
  - says: "20 January|January 20"
  - says: "24 January|January 24"
- conversation: a move dropped
  steps:
  - user: "reschedule my visit pls"
  - user: "14 jan"
  - user: "eh forget it, ill leave it where it is"
  - form: null
