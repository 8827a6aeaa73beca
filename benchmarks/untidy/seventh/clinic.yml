# Model-written and model-labelled, without sight of the reader.
# For tests/dialogue/clinic.
now: 2031-01-06T08:00
conversations:
- conversation: a plain booking
  steps:
  - user: "morning, id like to book in to see a doctor"
  - user: "rossi"
  - user: "thursday"
  - user: "10am"
  - user: "Nadia Thornbury"
  - user: "sore throat"
  - slot: {doctor: Dr Rossi, day: "2031-01-09", hour: "10:00", patient: Nadia Thornbury}
  - user: "yes please"
  - action: utter_booked
- conversation: doctor day and hour at once
  steps:
  - user: "can i see dr bianchi friday at 3:30"
  - user: "its for me, owen pritchard"
  - user: "blood pressure check"
  - slot: {doctor: Dr Bianchi, day: "2031-01-10", hour: "15:30"}
  - says: "for owen pritchard:"
  - user: "great yes"
  - action: utter_booked
- conversation: everything in the request
  steps:
  - user: "please book Helen Marsh with dr verdi on 15 january at 11am for a flu jab"
  - slot: {doctor: Dr Verdi, day: "2031-01-15", hour: "11:00", patient: Helen Marsh}
  - user: "thats right"
  - action: utter_booked
- conversation: slips throughout
  steps:
  - user: "i wnat to make an appoinment"
  - user: "dr bianci"
  - user: "wendesday"
  - user: "4pm"
  - user: "tariq mahmood"
  - user: "migranes"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "16:00"}
  - says: "for tariq mahmood:"
  - user: "yeh"
  - action: utter_booked
- conversation: the last doctor
  steps:
  - user: "need an appt"
  - user: "the third one"
  - user: "tomorrow at quarter past 2"
  - user: "Lena Voss"
  - user: "repeat prescription"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "14:15", patient: Lena Voss}
  - user: "ok"
  - action: utter_booked
- conversation: one doctor turned down
  steps:
  - user: "hi could you fit me in for an appointment"
  - user: "not rossi again please, ill try verdi"
  - user: "jan 16"
  - user: "9"
  - user: "Graham Oakes"
  - user: "second opinion on my shoulder"
  - slot: {doctor: Dr Verdi, day: "2031-01-16", hour: "09:00", patient: Graham Oakes}
  - user: "go ahead"
  - action: utter_booked
- conversation: a son is the patient
  steps:
  - user: "i need to book a visit with dr rossi"
  - user: "today if at all possible"
  - user: "around 4.30 after school"
  - user: "its my son, his name is Felix Amato"
  - user: "hes had a temperature of 39 since saturday"
  - slot: {doctor: Dr Rossi, day: "2031-01-06", hour: "16:30", patient: Felix Amato}
  - user: "yes thank you so much"
  - action: utter_booked
- conversation: another hour at the read-back
  steps:
  - user: "book me with bianchi thursday 2pm"
  - user: "Joanne Tull"
  - user: "back pain"
  - user: "ah can we make it 5 instead, ive got a meeting"
  - slot: {doctor: Dr Bianchi, day: "2031-01-09", hour: "17:00", patient: Joanne Tull}
  - user: "yes"
  - action: utter_booked
- conversation: another day in place of the name
  steps:
  - user: "appointment with dr verdi on wednesday pls"
  - user: "11:30"
  - user: "wait sorry friday not wednesday"
  - slot: {day: "2031-01-10", patient: null}
  - user: "Marcus Bell"
  - user: "annual checkup"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "11:30", patient: Marcus Bell}
  - user: "yep"
  - action: utter_booked
- conversation: a misspelt surname
  steps:
  - user: "id like an appointment with dr rossi on the 17th at 10"
  - user: "Sara Whitlok"
  - user: "mole check"
  - user: "i typed my name wrong its Sara Whitlock"
  - slot: {doctor: Dr Rossi, day: "2031-01-17", hour: "10:00", patient: Sara Whitlock}
  - user: "all good now, book it"
  - action: utter_booked
- conversation: fetching the diary
  steps:
  - user: "hiya i want to book dr bianchi"
  - user: "one sec just grabbing my diary"
  - slot: {doctor: Dr Bianchi, day: null}
  - user: "right, the 22nd works"
  - user: "noon"
  - user: "Bridget Kane"
  - user: "going over my blood results"
  - slot: {doctor: Dr Bianchi, day: "2031-01-22", hour: "12:00", patient: Bridget Kane}
  - user: "lovely yes"
  - action: utter_booked
- conversation: why the reason is needed
  steps:
  - user: "can i get in with verdi tomorrow 9:45"
  - user: "Paul Ndiaye"
  - user: "why do you need to know that"
  - slot: {reason: null}
  - user: "fine. stomach trouble"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "09:45", patient: Paul Ndiaye}
  - user: "yes"
  - action: utter_booked
- conversation: a question in place of the name
  steps:
  - user: "new appointment please, dr rossi, thursday at 1"
  - user: "btw is there parking at the clinic?"
  - slot: {patient: null}
  - user: "ok no worries. name is Yuki Harada"
  - user: "twisted ankle"
  - slot: {doctor: Dr Rossi, day: "2031-01-09", hour: "13:00", patient: Yuki Harada}
  - user: "sounds good"
  - action: utter_booked
- conversation: back to the day
  steps:
  - user: "looking to schedule a visit"
  - user: "dr bianchi"
  - user: "tomorrow"
  - user: "hmm go back a sec"
  - response: utter_ask_day
  - user: "thurs"
  - user: "half past ten"
  - user: "Colin Drewe"
  - user: "blocked ear"
  - slot: {doctor: Dr Bianchi, day: "2031-01-09", hour: "10:30", patient: Colin Drewe}
  - user: "yes"
  - action: utter_booked
- conversation: a booking given up
  steps:
  - user: "want to book an appointment with verdi"
  - user: "friday"
  - user: "actually dont bother, ill just go to the pharmacy"
  - form: null
  - slot: {doctor: null, day: null}
- conversation: a booking declined
  steps:
  - user: "book dr rossi for wednesday 3pm"
  - user: "Amy Lister"
  - user: "hay fever"
  - slot: {doctor: Dr Rossi, day: "2031-01-08", hour: "15:00", patient: Amy Lister}
  - user: "no dont book it, i need to ask my boss first"
  - form: null
- conversation: a reason that sounds like a command
  steps:
  - user: "i need to see dr verdi on thursday"
  - user: "8:30 in the morning"
  - user: "Derek Hume"
  - user: "i want to stop smoking"
  - slot: {doctor: Dr Verdi, day: "2031-01-09", hour: "08:30", patient: Derek Hume}
  - response: utter_ask_is_booked
  - user: "yes"
  - action: utter_booked
- conversation: a day that does not suit
  steps:
  - user: "could i have an appointment with dr bianchi"
  - user: "cant do tomorrow or wednesday so friday"
  - user: "any time really, say 11"
  - user: "this is Rita Okafor"
  - user: "dizzy spells, not sure whats causing them"
  - slot: {doctor: Dr Bianchi, day: "2031-01-10", hour: "11:00", patient: Rita Okafor}
  - user: "that works"
  - action: utter_booked
- conversation: a yes with another doctor
  steps:
  - user: "appointment w rossi 21 jan 2:45pm"
  - user: "Tom Alder, its about my asthma"
  - user: "yes but with dr bianchi if thats ok"
  - slot: {doctor: Dr Bianchi, day: "2031-01-21", hour: "14:45", patient: Tom Alder}
  - user: "yes"
  - action: utter_booked
- conversation: a week is too wide
  steps:
  - user: "hello my name is Ingrid Sole and id like to book an appointment for myself"
  - user: "verdi if hes around"
  - user: "sometime next week"
  - user: "the 15th then"
  - user: "3 in the afternoon"
  - user: "diabetes review"
  - slot: {doctor: Dr Verdi, day: "2031-01-15", hour: "15:00", patient: Ingrid Sole}
  - user: "yes thanks"
  - action: utter_booked
- conversation: a plain cancellation
  steps:
  - user: "hi i have to cancel an appointment sorry"
  - user: "the first one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
- conversation: a cancellation chosen by doctor
  steps:
  - user: "feeling loads better so can u cancel my appt"
  - user: "the one with verdi"
  - slot: {visit: A2}
  - user: "yes please"
  - action: utter_visit_cancelled
- conversation: a cancellation chosen by date
  steps:
  - user: "need to cancle my visit"
  - user: "its on the 14th"
  - slot: {visit: A1}
  - user: "yeah cancel it"
  - action: utter_visit_cancelled
- conversation: the wrong appointment
  steps:
  - user: "please take my appointment off the books, i wont be needing it"
  - user: "rossi"
  - user: "oh no wrong one, i mean the 20 january one"
  - slot: {visit: A2}
  - user: "yep"
  - action: utter_visit_cancelled
- conversation: an appointment that is kept
  steps:
  - user: "i think i need to cancel my appointment"
  - user: "second one"
  - slot: {visit: A2}
  - user: "hmm no keep it, ill find a way to get there"
  - form: null
- conversation: a plain move
  steps:
  - user: "can i reschedule my appointment"
  - user: "its on 14 jan at the moment"
  - slot: {old_day: "2031-01-14"}
  - user: "16 jan would be better"
  - action: utter_moved
  - says: ["14", "16"]
- conversation: a move in one message
  steps:
  - user: "pls move my appointment from the 20th to the 23rd, work thing came up"
  - action: utter_moved
  - says: ["23"]
  - form: null
- conversation: the new day comes first
  steps:
  - user: "could you push my appointment to january 24"
  - slot: {day: "2031-01-24", old_day: null}
  - user: "right now its the 14th"
  - action: utter_moved
  - says: ["14", "24"]
- conversation: the old day is corrected
  steps:
  - user: "need to change the day of my apointment"
  - user: "the 13th"
  - user: "no hang on the letter says its the 14th not the 13th"
  - slot: {old_day: "2031-01-14", day: null}
  - user: "move it to the 17th"
  - action: utter_moved
  - says: ["14", "17"]
- conversation: a move and not a cancellation
  steps:
  - user: "i dont want to cancel, i just need a different day for my appointment"
  - response: utter_ask_old_day
  - user: "20 january"
  - user: "let me check with my daughter shes driving me"
  - slot: {old_day: "2031-01-20", day: null}
  - user: "she can do the 28th"
  - action: utter_moved
  - says: ["28"]
- conversation: a cancellation and a booking at once
  steps:
  - user: "i need to cancel one appointment and also book a new one for my husband"
  - user: "the dr rossi one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "bianchi for him"
  - user: "friday at 9"
  - user: "Walter Penn"
  - user: "his knee is playing up"
  - slot: {doctor: Dr Bianchi, day: "2031-01-10", hour: "09:00", patient: Walter Penn}
  - user: "yes"
  - action: utter_booked
- conversation: a cancellation that cuts in
  steps:
  - user: "id like to book with dr bianchi on wednesday"
  - user: "oh first can you cancel the appointment i already have"
  - user: "20 jan dr verdi"
  - slot: {visit: A2}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "yes lets finish the booking"
  - user: "10:15"
  - user: "Mona Reyes"
  - user: "cant sleep"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "10:15", patient: Mona Reyes}
  - user: "yes"
  - action: utter_booked
