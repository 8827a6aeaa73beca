# Model-written and model-labelled, without sight of the reader.
# For tests/dialogue/clinic.
now: 2031-01-06T08:00
conversations:
- conversation: a plain booking
  steps:
  - user: "hello id like to book to see a doctor"
  - user: "dr rossi"
  - user: "thursday"
  - user: "10am"
  - user: "Harriet Voss"
  - user: "sore throat"
  - slot: {doctor: Dr Rossi, day: "2031-01-09", hour: "10:00", patient: Harriet Voss}
  - user: "yes please"
  - action: utter_booked
- conversation: doctor day and hour at once
  steps:
  - user: "can u book me in with dr bianchi friday at 3.30pm"
  - user: "tobias lindqvist"
  - user: "blood pressure check"
  - slot: {doctor: Dr Bianchi, day: "2031-01-10", hour: "15:30"}
  - says: "for tobias lindqvist"
  - user: "yep"
  - action: utter_booked
- conversation: slips throughout
  steps:
  - user: "i ned an appoitment pls"
  - user: "dr verdy"
  - user: "wensday"
  - user: "11"
  - user: "its Nadia Haddad"
  - user: "migranes again"
  - slot: {doctor: Dr Verdi, day: "2031-01-08", hour: "11:00", patient: Nadia Haddad}
  - user: "yes"
  - action: utter_booked
- conversation: the doctor in the middle
  steps:
  - user: "new appointment please"
  - user: "the middle one"
  - user: "15 jan"
  - user: "quarter past two"
  - user: "Owen Prichard"
  - user: "follow up on my knee"
  - slot: {doctor: Dr Bianchi, day: "2031-01-15", hour: "14:15", patient: Owen Prichard}
  - user: "thats great thanks"
  - action: utter_booked
- conversation: a doctor ruled out
  steps:
  - user: "need to make an appointment"
  - user: "not rossi again please, ill take verdi"
  - user: "tomorrow at 9"
  - user: "Greta Mulholland"
  - user: "back pain"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "09:00", patient: Greta Mulholland}
  - user: "ok book it"
  - action: utter_booked
- conversation: a booking for a son
  steps:
  - user: "hi my little boy has been up all night, can i book him in with dr rossi today"
  - user: "4pm, after school pickup"
  - user: "his name is Felix Adeyemi"
  - user: "temperature of 39 and hes been sick twice"
  - slot: {doctor: Dr Rossi, day: "2031-01-06", hour: "16:00", patient: Felix Adeyemi}
  - user: "yes thank you so much"
  - action: utter_booked
- conversation: a day inside the reason
  steps:
  - user: "book appointment dr verdi"
  - user: "thursday pls"
  - user: "2:45"
  - user: "Marek Sobol"
  - user: "twisted my ankle on saturday and its still swollen"
  - slot: {doctor: Dr Verdi, day: "2031-01-09", hour: "14:45", patient: Marek Sobol}
  - user: "yeah"
  - action: utter_booked
- conversation: another doctor inside the reason
  steps:
  - user: "id like an appointment with dr bianchi on the 16th"
  - user: "10.30"
  - user: "Philippa Crane"
  - user: "second opinion on the tablets dr rossi gave me"
  - slot: {doctor: Dr Bianchi, day: "2031-01-16", hour: "10:30", patient: Philippa Crane}
  - user: "yes"
  - action: utter_booked
- conversation: a new hour at the read-back
  steps:
  - user: "appointment with rossi on wednesday at 2pm please"
  - user: "Dominic Achterberg"
  - user: "repeat prescription"
  - user: "ah can we do 4 instead, ive got a meeting"
  - slot: {doctor: Dr Rossi, day: "2031-01-08", hour: "16:00", patient: Dominic Achterberg}
  - user: "yes perfect"
  - action: utter_booked
- conversation: a new day while the name is asked
  steps:
  - user: "can i book dr verdi for thursday"
  - user: "9.15am"
  - user: "sorry not thursday, friday"
  - user: "Leona Whitlock"
  - user: "flu jab"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "09:15", patient: Leona Whitlock}
  - user: "correct"
  - action: utter_booked
- conversation: a misspelt surname
  steps:
  - user: "i want to book a visit with dr bianchi"
  - user: "jan 13 at 11am"
  - user: "Sean Gallager"
  - user: "mole on my shoulder i want looked at"
  - user: "i typed the name wrong, its Sean Gallagher"
  - slot: {doctor: Dr Bianchi, day: "2031-01-13", hour: "11:00", patient: Sean Gallagher}
  - user: "yes"
  - action: utter_booked
- conversation: a wait for the diary
  steps:
  - user: "could i get booked in with dr rossi"
  - user: "hold on let me find my diary"
  - response: utter_take_your_time
  - user: "ok the 22nd works"
  - user: "midday"
  - user: "Beatrix Noonan"
  - user: "annual checkup"
  - slot: {doctor: Dr Rossi, day: "2031-01-22", hour: "12:00", patient: Beatrix Noonan}
  - user: "lovely, yes"
  - action: utter_booked
- conversation: back to the day
  steps:
  - user: "book me an appointment"
  - user: "verdi"
  - user: "tomorrow"
  - user: "wait go back"
  - response: utter_ask_day
  - user: "friday"
  - user: "5pm"
  - user: "Idris Kamara"
  - user: "stomach trouble"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "17:00", patient: Idris Kamara}
  - user: "yes"
  - action: utter_booked
- conversation: why the reason is needed
  steps:
  - user: "need to book dr bianchi for wednesday 10am"
  - user: "Colette Marsh"
  - user: "why do you need to know that?"
  - slot: {reason: null}
  - user: "fine. trouble sleeping"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "10:00", patient: Colette Marsh}
  - user: "yes"
  - action: utter_booked
- conversation: a question about parking
  steps:
  - user: "hi can i make an appointment with dr verdi"
  - user: "17 january"
  - user: "is there any parking at the clinic btw?"
  - user: "ok no worries. 3pm"
  - user: "Ruben Castellanos"
  - user: "hearing test"
  - slot: {doctor: Dr Verdi, day: "2031-01-17", hour: "15:00", patient: Ruben Castellanos}
  - user: "sure"
  - action: utter_booked
- conversation: the name comes first
  steps:
  - user: "good morning this is Agnes Thorburn, i would like to book myself an appointment with dr rossi on 21 january"
  - user: "half past ten"
  - user: "my hip is playing up"
  - slot: {doctor: Dr Rossi, day: "2031-01-21", hour: "10:30", patient: Agnes Thorburn}
  - user: "yes that is right"
  - action: utter_booked
- conversation: a day ruled out
  steps:
  - user: "appointment with dr bianchi pls"
  - user: "cant do tomorrow im working, so thursday"
  - user: "8:30 in the morning"
  - user: "priya raman"
  - user: "asthma review"
  - slot: {doctor: Dr Bianchi, day: "2031-01-09", hour: "08:30"}
  - says: "for priya raman"
  - user: "go ahead"
  - action: utter_booked
- conversation: a yes with another doctor
  steps:
  - user: "book dr rossi friday 11.30"
  - user: "Walter Ng"
  - user: "itchy eyes"
  - user: "yes but with dr verdi if thats ok"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "11:30", patient: Walter Ng}
  - user: "yes"
  - action: utter_booked
- conversation: a booking given up
  steps:
  - user: "want to book an appointment"
  - user: "bianchi"
  - user: "actually dont bother, ill try the pharmacy first"
  - form: null
- conversation: a no at the read-back
  steps:
  - user: "can i see dr verdi tomorrow at 1pm"
  - user: "Joanna Pike"
  - user: "dizzy spells"
  - user: "no dont book it, ill ring back later"
  - form: null
- conversation: the question said again
  steps:
  - user: "i need to book a doctors appointment"
  - user: "rossi i think"
  - user: "sorry what was the question?"
  - says: "On which day"
  - user: "day after tomorrow, 9.45"
  - user: "Emeka Obi"
  - user: "test results"
  - slot: {doctor: Dr Rossi, day: "2031-01-08", hour: "09:45", patient: Emeka Obi}
  - user: "ok yes"
  - action: utter_booked
- conversation: a cancellation by position
  steps:
  - user: "hi i need to cancel an appointment"
  - user: "the first one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
- conversation: a cancellation by doctor
  steps:
  - user: "im feeling much better so id like to cancel my appt"
  - user: "the one with verdi"
  - slot: {visit: A2}
  - user: "yes please cancel it"
  - action: utter_visit_cancelled
- conversation: a cancellation by date
  steps:
  - user: "cancle my appointment pls"
  - user: "the 14th"
  - slot: {visit: A1}
  - user: "yeah thats the one"
  - action: utter_visit_cancelled
- conversation: the wrong appointment chosen
  steps:
  - user: "got to cancel a visit, sorry"
  - user: "14 january"
  - user: "oh no wait its the other one, the 20th with dr verdi"
  - slot: {visit: A2}
  - user: "yes"
  - action: utter_visit_cancelled
- conversation: the appointment is kept
  steps:
  - user: "i think i have to cancel my appointment"
  - user: "second one"
  - slot: {visit: A2}
  - user: "hmm no keep it, ill find a way to get there"
  - form: null
- conversation: a plain move
  steps:
  - user: "can i reschedule my appointment"
  - user: "its on the 14th at the moment"
  - slot: {old_day: "2031-01-14"}
  - user: "the 16th would be better"
  - action: utter_moved
  - says: ["14 January|January 14", "16 January|January 16"]
- conversation: a move in one line
  steps:
  - user: "pls move my appointment from 20 jan to 23 jan, work trip came up"
  - action: utter_moved
  - says: ["20 January|January 20", "23 January|January 23", "to 23|to January 23|to Thu"]
- conversation: a move that is no cancellation
  steps:
  - user: "i dont want to cancel my appointment, just change the day"
  - user: "20th january"
  - slot: {old_day: "2031-01-20"}
  - user: "one sec asking my wife"
  - response: utter_take_your_time
  - user: "she says the 24th"
  - action: utter_moved
  - says: ["20 January|January 20", "24 January|January 24"]
- conversation: the new day comes first
  steps:
  - user: "could you shift my appointment to 28 january"
  - slot: {day: "2031-01-28", old_day: null}
  - user: "right now its jan 14"
  - action: utter_moved
  - says: ["14 January|January 14", "28 January|January 28"]
- conversation: a cancellation and a booking at once
  steps:
  - user: "i need to cancel one appointment and also book a new one"
  - user: "the dr rossi one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "bianchi"
  - user: "27 jan at 2pm"
  - user: "Lorna Tennant"
  - user: "shoulder pain"
  - slot: {doctor: Dr Bianchi, day: "2031-01-27", hour: "14:00", patient: Lorna Tennant}
  - user: "yes"
  - action: utter_booked
- conversation: a cancellation in a booking
  steps:
  - user: "id like to book with dr rossi on friday"
  - user: "oh before i forget, i also have to cancel an old appointment"
  - user: "the one on the 20th"
  - slot: {visit: A2}
  - user: "yep"
  - action: utter_visit_cancelled
  - response: utter_ask_resume
  - user: "yes carry on"
  - user: "10 past 3"
  - user: "Hamish Orr"
  - user: "stitches out"
  - slot: {doctor: Dr Rossi, day: "2031-01-10", hour: "15:10", patient: Hamish Orr}
  - user: "yes"
  - action: utter_booked
