# Model-written and model-labelled, without sight of the reader.
# For tests/dialogue/clinic.
now: 2031-01-06T08:00
conversations:
- conversation: one answer at a time
  steps:
  - user: "hi there can i get an appointment"
  - user: "bianchi pls"
  - user: "wednesday"
  - user: "half past nine"
  - user: "Imogen Farrant"
  - user: "cough that wont go away"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "09:30", patient: Imogen Farrant}
  - user: "yes"
  - action: utter_booked
- conversation: slips in the request
  steps:
  - user: "need to book an apointment with dr verdi tomorow"
  - user: "2pm"
  - user: "my name is Callum Rourke"
  - user: "rash on my arm"
  - slot: {doctor: Dr Verdi, day: "2031-01-07", hour: "14:00", patient: Callum Rourke}
  - user: "yep thats fine"
  - action: utter_booked
- conversation: a daughter with earache
  steps:
  - user: "my daughter has an earache, can i book her in with dr rossi today at 4pm"
  - user: "Priya Naidu"
  - user: "earache, since saturday"
  - slot: {doctor: Dr Rossi, day: "2031-01-06", hour: "16:00", patient: Priya Naidu}
  - user: "yes please"
  - action: utter_booked
- conversation: the first doctor
  steps:
  - user: "book a visit"
  - user: "first one is fine"
  - user: "jan 16 at 11am"
  - user: "Tobias Wren"
  - user: "blood pressure check"
  - slot: {doctor: Dr Rossi, day: "2031-01-16", hour: "11:00", patient: Tobias Wren}
  - user: "ok"
  - action: utter_booked
- conversation: one doctor ruled out
  steps:
  - user: "id like to see a doctor"
  - user: "not rossi please, id rather have verdi"
  - user: "friday 10am"
  - user: "Helga Brandvold"
  - user: "migraines"
  - slot: {doctor: Dr Verdi, day: "2031-01-10", hour: "10:00", patient: Helga Brandvold}
  - user: "go ahead"
  - action: utter_booked
- conversation: the day changes while the name is asked
  steps:
  - user: "book dr bianchi for thursday at 3pm"
  - user: "oh wait i work thursday. friday"
  - user: "Declan Amory"
  - user: "knee pain"
  - slot: {doctor: Dr Bianchi, day: "2031-01-10", hour: "15:00", patient: Declan Amory}
  - user: "yes"
  - action: utter_booked
- conversation: a pause for the calendar
  steps:
  - user: "can i book in with dr rossi"
  - user: "hold on checking my calendar"
  - user: "ok the 17th of january, 9:15"
  - user: "Noor Haddad"
  - user: "flu jab"
  - slot: {doctor: Dr Rossi, day: "2031-01-17", hour: "09:15", patient: Noor Haddad}
  - user: "perfect, book it"
  - action: utter_booked
- conversation: back pain is the reason
  steps:
  - user: "appointment with dr verdi please"
  - user: "13 jan"
  - user: "noon"
  - user: "Walter Okonjo"
  - user: "my back"
  - slot: {doctor: Dr Verdi, day: "2031-01-13", hour: "12:00", patient: Walter Okonjo}
  - user: "yes thanks"
  - action: utter_booked
- conversation: a surname respelled
  steps:
  - user: "book dr rossi on 21 january at 10:30"
  - user: "Fiona Mcardel"
  - user: "repeat prescription"
  - user: "sorry i misspelled the name, its Fiona Mcardle"
  - slot: {doctor: Dr Rossi, day: "2031-01-21", hour: "10:30", patient: Fiona Mcardle}
  - user: "yes"
  - action: utter_booked
- conversation: why a reason
  steps:
  - user: "i need an appointment with dr bianchi tomorrow at 5pm"
  - user: "Sanjay Thorne"
  - user: "why do you need to know that"
  - user: "fine. stomach problems"
  - slot: {doctor: Dr Bianchi, day: "2031-01-07", hour: "17:00", patient: Sanjay Thorne}
  - user: "yes"
  - action: utter_booked
- conversation: refused at the read-back
  steps:
  - user: "book dr verdi wednesday 11am"
  - user: "Lorna Petrie"
  - user: "check up"
  - slot: {patient: Lorna Petrie}
  - user: "hmm no, dont book it"
  - slot: {doctor: null, patient: null}
- conversation: a booking dropped half way
  steps:
  - user: "hi i want to book a visit"
  - user: "dr rossi"
  - user: "thursday"
  - user: "actually forget it, ill just go to the pharmacy"
  - slot: {doctor: null, day: null}
- conversation: back to the day
  steps:
  - user: "new appointment with dr bianchi"
  - user: "tuesday"
  - user: "go back"
  - user: "wednesday at 2:30pm"
  - user: "Emeka Dalby"
  - user: "test results"
  - slot: {doctor: Dr Bianchi, day: "2031-01-08", hour: "14:30", patient: Emeka Dalby}
  - user: "correct"
  - action: utter_booked
- conversation: a yes with a later hour
  steps:
  - user: "Good morning. I would like to see Dr Verdi on 22 January at 9am."
  - user: "Beatrice Holloway"
  - user: "Dizzy spells"
  - user: "Yes, but could it be 10am? The bus does not get in until half past nine."
  - slot: {doctor: Dr Verdi, day: "2031-01-22", hour: "10:00", patient: Beatrice Holloway}
  - user: "Yes, that is lovely."
  - action: utter_booked
- conversation: the name comes first
  steps:
  - user: "hello this is Rafael Quist, id like to book an appointment for myself"
  - user: "dr bianchi"
  - user: "jan 9 at 8:45"
  - user: "sprained ankle"
  - slot: {doctor: Dr Bianchi, day: "2031-01-09", hour: "08:45", patient: Rafael Quist}
  - user: "yeah"
  - action: utter_booked
- conversation: the patient is the husband
  steps:
  - user: "book dr rossi friday at 3:30pm"
  - user: "Maureen Sayle"
  - user: "chest infection"
  - user: "oh sorry the patient isnt me, its my husband Gordon Sayle"
  - slot: {doctor: Dr Rossi, day: "2031-01-10", hour: "15:30", patient: Gordon Sayle}
  - user: "thats right"
  - action: utter_booked
- conversation: the hour before the day
  steps:
  - user: "can i get in to see dr verdi"
  - user: "anything at 4pm? i finish work at 3"
  - user: "thursday"
  - user: "Yuki Brennan"
  - user: "allergies"
  - slot: {doctor: Dr Verdi, day: "2031-01-09", hour: "16:00", patient: Yuki Brennan}
  - user: "sounds good"
  - action: utter_booked
- conversation: day and hour both change
  steps:
  - user: "book bianchi jan 15 at 1pm for Anton Leclair"
  - user: "vaccination"
  - user: "ugh just saw i have a meeting. can we do jan 16 at 4pm"
  - slot: {doctor: Dr Bianchi, day: "2031-01-16", hour: "16:00", patient: Anton Leclair}
  - user: "yes"
  - action: utter_booked
- conversation: a reason with a day in it
  steps:
  - user: "need an appointment with dr rossi"
  - user: "wednesday 10am"
  - user: "Tess Marlowe"
  - user: "fell off my bike yesterday and my wrist is swollen"
  - slot: {doctor: Dr Rossi, day: "2031-01-08", hour: "10:00", patient: Tess Marlowe}
  - user: "yes book it"
  - action: utter_booked
- conversation: cancelled by the doctor's name
  steps:
  - user: "hi i need to cancel my appointment"
  - user: "the one with verdi"
  - slot: {visit: A2}
  - user: "yes"
  - action: utter_visit_cancelled
- conversation: cancelled by position
  steps:
  - user: "feeling better so i wanna cancel my visit"
  - user: "the first one"
  - slot: {visit: A1}
  - user: "yes cancel it"
  - action: utter_visit_cancelled
- conversation: cancelled by the day
  steps:
  - user: "cancel an appointmnet"
  - user: "the 14th"
  - slot: {visit: A1}
  - user: "yep"
  - action: utter_visit_cancelled
- conversation: the wrong appointment at first
  steps:
  - user: "please cancel my appointment"
  - user: "14 january"
  - user: "wait no wrong one, the 20 january one"
  - slot: {visit: A2}
  - user: "yes that one"
  - action: utter_visit_cancelled
- conversation: the appointment is kept
  steps:
  - user: "i might have to cancel my appointment"
  - user: "second one"
  - slot: {visit: A2}
  - user: "no actually keep it, i can make it after all"
  - slot: {visit: null}
- conversation: a pause before cancelling
  steps:
  - user: "Hello, I have to cancel an appointment, sorry for the short notice"
  - user: "one moment, ill find the letter"
  - user: "its the one with Dr Rossi"
  - slot: {visit: A1}
  - user: "Yes please"
  - action: utter_visit_cancelled
- conversation: a move step by step
  steps:
  - user: "can i reschedule my appointment"
  - user: "its on jan 14"
  - user: "jan 17 would be better"
  - action: utter_moved
  - says: "from 14 Jan|from January 14|from Tuesday 14 Jan|from Tuesday, 14 Jan|from Tuesday, January 14"
  - says: "to 17 Jan|to January 17|to Friday 17 Jan|to Friday, 17 Jan|to Friday, January 17"
- conversation: a move with both days in one answer
  steps:
  - user: "hey"
  - user: "something came up at work, need to move my appointment"
  - user: "from the 20th of january to the 23rd"
  - action: utter_moved
  - says: "from 20 Jan|from January 20|from Monday 20 Jan|from Monday, 20 Jan|from Monday, January 20"
  - says: "to 23 Jan|to January 23|to Thursday 23 Jan|to Thursday, 23 Jan|to Thursday, January 23"
- conversation: the new day comes first
  steps:
  - user: "hi"
  - user: "could you move my appointment to 24 january"
  - user: "its currently on 20 january"
  - action: utter_moved
  - says: "from 20 Jan|from January 20|from Monday 20 Jan|from Monday, 20 Jan|from Monday, January 20"
  - says: "to 24 Jan|to January 24|to Friday 24 Jan|to Friday, 24 Jan|to Friday, January 24"
- conversation: the old day corrected
  steps:
  - user: "need to change the day of my appointment"
  - user: "13 january"
  - user: "sorry its actually on the 14th of january right now, not the 13th"
  - user: "move it to 21 january"
  - action: utter_moved
  - says: "from 14 Jan|from January 14|from Tuesday 14 Jan|from Tuesday, 14 Jan|from Tuesday, January 14"
  - says: "to 21 Jan|to January 21|to Tuesday 21 Jan|to Tuesday, 21 Jan|to Tuesday, January 21"
- conversation: a move and not a cancellation
  steps:
  - user: "i need to cancel my appointment"
  - user: "actually dont cancel, can i just move it to another day"
  - user: "its on 14 january"
  - user: "16 january"
  - action: utter_moved
  - says: "from 14 Jan|from January 14|from Tuesday 14 Jan|from Tuesday, 14 Jan|from Tuesday, January 14"
  - says: "to 16 Jan|to January 16|to Thursday 16 Jan|to Thursday, 16 Jan|to Thursday, January 16"
- conversation: a move dropped
  steps:
  - user: "want to move my appointment"
  - user: "20 jan"
  - user: "hmm never mind, leave it where it is"
  - slot: {old_day: null, day: null}
- conversation: a cancellation and then a booking
  steps:
  - user: "cancel my appointment pls"
  - user: "the rossi one"
  - slot: {visit: A1}
  - user: "yes"
  - action: utter_visit_cancelled
  - user: "now id like to book dr bianchi on 28 january at 11am"
  - user: "Odile Varga"
  - user: "follow up on my shoulder"
  - slot: {doctor: Dr Bianchi, day: "2031-01-28", hour: "11:00", patient: Odile Varga}
  - user: "yes"
  - action: utter_booked
