# These conversations are model-written from the table of repairs, without sight of the code.
# The comment above each one names the rows that it covers.
conversations:
# rows: correct, several, skip
- conversation: la città è sbagliata al riepilogo
  steps:
  - user: "mi fai due biglietti x milano"
  - slot: {city: Milano, passengers: 2}
  - user: "Chiara Russo"
  - user: "questo saltalo"
  - user: "ops ho sbagliato, dobbiamo andare a torino"
  - response: utter_corrected
  - slot: {city: Torino, passengers: 2}
  - form: ticket_form
  - user: "si ora è giusto"
  - action: action_buy_ticket
  - says: 2 per Torino, a nome Chiara Russo, sconto nessuno

# rows: correct
- conversation: il numero corretto viene controllato di nuovo
  steps:
  - user: "devo prendere i biglietti per bari"
  - user: "6"
  - response: utter_ask_name
  - user: "anzi fai 11 persone"
  - form: ticket_form
  - slot: {name: null}
  - user: "vabbe allora 8"
  - slot: {passengers: 8}
  - user: "Davide Greco"
  - user: "GRUPPO"
  - user: "ok procedi"
  - action: action_buy_ticket
  - says: 8 per Bari, a nome Davide Greco, sconto GRUPPO

# rows: several, question
- conversation: una risposta in anticipo e una domanda sul prezzo
  steps:
  - user: "buonasera dovrei fare dei biglietti"
  - response: utter_ask_city
  - user: "allora siamo in cinque e andiamo a napoli"
  - slot: {city: Napoli, passengers: 5}
  - response: utter_ask_name
  - user: "ma quanto viene a testa?"
  - response: [utter_price, utter_ask_name]
  - slot: {name: null}
  - user: "Sara Lombardi"
  - user: "AMICI"
  - user: "sisi perfetto"
  - action: action_buy_ticket
  - says: 5 per Napoli, a nome Sara Lombardi, sconto AMICI

# rows: question, skip
- conversation: la bici, dai documenti
  steps:
  - user: "vorrei dei biglietti per roma"
  - response: utter_ask_passengers
  - user: "senti ma la bicicletta la posso portare"
  - source: viaggio.md
  - response: utter_ask_passengers
  - user: "ok 2"
  - user: "Luca Moretti"
  - user: "non ce l'ho, passa oltre"
  - user: "va benissimo"
  - action: action_buy_ticket
  - says: 2 per Roma, a nome Luca Moretti, sconto nessuno

# rows: switch, several
- conversation: due pratiche, due nomi
  steps:
  - user: "servono 4 biglietti per napoli"
  - user: "Paolo Rinaldi"
  - response: utter_ask_discount
  - user: "ah prima devo segnalare un oggetto smarrito"
  - form: lost_form
  - user: "sciarpa di lana verde"
  - response: utter_ask_name
  - user: "Teresa Villa"
  - user: "esatto"
  - action: action_report_lost
  - says: sciarpa di lana verde, a nome Teresa Villa
  - response: utter_ask_resume
  - user: "si dai riprendiamo"
  - response: utter_ask_discount
  - user: "NATALE"
  - user: "confermo tutto"
  - action: action_buy_ticket
  - says: 4 per Napoli, a nome Paolo Rinaldi, sconto NATALE

# rows: cancel
- conversation: rinunciare non è un oggetto
  steps:
  - user: "credo di aver dimenticato una cosa a bordo"
  - response: utter_ask_item
  - user: "ah no lascia stare, l'ho trovata"
  - response: utter_cancelled
  - form: null
  - slot: {item: null, name: null}

# rows: switch, cancel
- conversation: il secondo compito viene annullato
  steps:
  - user: "ho perso una cosa, posso fare la segnalazione?"
  - user: "cuffie bianche"
  - user: "aspe prima voglio comprare un biglietto per bari"
  - form: ticket_form
  - user: "no niente, non mi serve piu"
  - response: [utter_cancelled, utter_ask_resume]
  - slot: {city: null}
  - user: "si"
  - response: utter_ask_name
  - user: "Irene Costa"
  - user: "tutto giusto"
  - action: action_report_lost
  - says: cuffie bianche, a nome Irene Costa

# rows: why, skip
- conversation: il nome si spiega e non si salta
  steps:
  - user: "vorrei segnalare che ho smarrito qualcosa"
  - user: "zaino grigio"
  - user: "e a che vi serve il nome scusa"
  - response: utter_explain_name
  - slot: {name: null}
  - user: "si puo saltare?"
  - response: utter_cannot_skip
  - slot: {name: null}
  - user: "Matteo De Luca"
  - user: "sì invia pure"
  - action: action_report_lost
  - says: zaino grigio, a nome Matteo De Luca

# rows: back, repeat, several
- conversation: ripetere e tornare indietro non sono risposte
  steps:
  - user: "tre biglietti per torino grazie"
  - user: "come scusa? nn ho capito"
  - says: A che nome
  - slot: {name: null}
  - user: "Franco Serra"
  - user: "torna un attimo alla domanda di prima"
  - response: utter_ask_name
  - slot: {discount: null}
  - user: "Franca Serra"
  - user: "FAMIGLIA"
  - user: "certo"
  - action: action_buy_ticket
  - says: 3 per Torino, a nome Franca Serra, sconto FAMIGLIA

# rows: ambiguous
- conversation: orari o prezzi
  steps:
  - user: "info orari prezzi"
  - response: utter_ask_which
  - says: [Orari della biglietteria, Prezzi]
  - user: "/ask_hours"
  - response: utter_hours
  - form: null

# rows: person
- conversation: tre messaggi incomprensibili
  steps:
  - user: "sdfk jjw"
  - user: "qqzx bnm"
  - user: "ptrr kkh wy"
  - response: utter_offer_person
  - form: null

# rows: confirm, correct, cancel, several
- conversation: un sì con una modifica, poi un dubbio, poi niente
  steps:
  - user: "prenotami 2 posti per roma"
  - user: "Silvia Marino"
  - user: "PROMO"
  - user: "si però alla fine siamo 3"
  - slot: {passengers: 3}
  - form: ticket_form
  - user: "boh non so"
  - form: ticket_form
  - user: "guarda annulla tutto che ci penso"
  - response: utter_cancelled
  - form: null
  - slot: {city: null, passengers: null, name: null, discount: null}
