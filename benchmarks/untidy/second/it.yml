# These conversations are model-written, from a table of the repairs alone; docs/dialogue.md gives the blind scores.
conversations:
- conversation: la città cambia alla domanda dopo
  steps:
  - user: "ciao, mi servirebbe un biglietto per Napoli"
  - user: "anzi no scusa, Bari"
  - slot: {city: Bari}
  - user: "siamo in due"
  - user: "Giulia Ferri"
  - user: "salta"
  - user: "sì va bene"
  - action: action_buy_ticket
  - says: 2 per Bari, a nome Giulia Ferri, sconto nessuno

- conversation: uno in più al riepilogo
  steps:
  - user: "3 biglietti per torino"
  - user: "Marco Gallo"
  - user: "ESTATE10"
  - user: "aspetta siamo in 4, viene anche mia sorella"
  - slot: {passengers: 4}
  - user: "confermo"
  - action: action_buy_ticket
  - says: 4 per Torino, a nome Marco Gallo, sconto ESTATE10

- conversation: una correzione non è un nome
  steps:
  - user: "vorrei prenotare un viaggio"
  - user: "Milano, in tre"
  - slot: {city: Milano, passengers: 3}
  - user: "no aspetta, facciamo Roma"
  - slot: {city: Roma, name: null}
  - user: "Elena Conti"
  - user: "saltiamo pure"
  - user: "ok"
  - action: action_buy_ticket
  - says: 3 per Roma, a nome Elena Conti, sconto nessuno

- conversation: le persone prima della città, che non è servita
  steps:
  - user: "devo comprare dei biglietti"
  - user: "allora siamo in 5"
  - slot: {passengers: 5}
  - response: utter_ask_city
  - user: "Firenze"
  - slot: {city: null}
  - user: "vabbè allora Torino"
  - slot: {city: Torino}
  - response: utter_ask_name
  - user: "Paolo Riva"
  - user: "BUS5"
  - user: "si"
  - action: action_buy_ticket
  - says: 5 per Torino, a nome Paolo Riva, sconto BUS5

- conversation: il prezzo e il cane a metà acquisto
  steps:
  - user: "devo andare a Milano"
  - user: "ma quanto costa a testa?"
  - response: utter_price
  - response: utter_ask_passengers
  - user: "2"
  - user: "ah senti, il cane può viaggiare con noi?"
  - says: trasportino
  - slot: {name: null}
  - user: "Sara Greco"
  - user: "salta questo"
  - user: "perfetto, procedi"
  - action: action_buy_ticket
  - says: 2 per Milano, a nome Sara Greco, sconto nessuno

- conversation: una segnalazione dentro l'acquisto, con un altro nome
  steps:
  - user: "due biglietti per Roma grazie"
  - user: "Luca Moretti"
  - user: "ah prima devo segnalare un oggetto smarrito"
  - form: lost_form
  - user: "uno zaino blu"
  - response: utter_ask_name
  - user: "Anna Moretti"
  - user: "sì"
  - action: action_report_lost
  - says: uno zaino blu, a nome Anna Moretti
  - user: "sì torniamo al biglietto"
  - form: ticket_form
  - slot: {name: Luca Moretti}
  - user: "salta"
  - user: "sì"
  - action: action_buy_ticket
  - says: 2 per Roma, a nome Luca Moretti, sconto nessuno

- conversation: la segnalazione non viene ripresa
  steps:
  - user: "ieri ho dimenticato una cosa sul pulman"
  - user: "un ombrello rosso"
  - user: "intanto vorrei comprare un biglietto per Bari"
  - form: ticket_form
  - user: "per 2 persone"
  - user: "Franco Villa"
  - user: "PROMO7"
  - user: "esatto"
  - action: action_buy_ticket
  - says: 2 per Bari, a nome Franco Villa
  - user: "no grazie, non serve più"
  - form: null
  - slot: {item: null}

- conversation: lascia stare non è un nome
  steps:
  - user: "ho perso una cosa a bordo"
  - user: "le chiavi di casa"
  - user: "ah no lascia stare, le ho trovate"
  - form: null
  - slot: {item: null, name: null}
  - user: "grazie cmq"
  - form: null

- conversation: perché, ripeti, e il nome non si salta
  steps:
  - user: "vorrei segnalare un oggetto smarrito"
  - user: "portafoglio nero"
  - user: "e perche ti serve il mio nome?"
  - response: utter_explain_name
  - slot: {name: null}
  - user: "posso saltare?"
  - slot: {name: null}
  - form: lost_form
  - user: "scusa puoi ripetere"
  - response: utter_ask_name
  - user: "Chiara De Luca"
  - user: "tutto giusto"
  - action: action_report_lost
  - says: portafoglio nero, a nome Chiara De Luca

- conversation: indietro per un nome scritto male
  steps:
  - user: "prenota 2 posti per Napoli"
  - user: "Davide Rosi"
  - user: "torna indietro un attimo"
  - response: utter_ask_name
  - user: "Davide Rossi"
  - user: "non ce l'ho, salta"
  - user: "sì ma per 3 persone"
  - slot: {passengers: 3}
  - form: ticket_form
  - user: "sisi"
  - action: action_buy_ticket
  - says: 3 per Napoli, a nome Davide Rossi, sconto nessuno

- conversation: una parola sola, poi gli orari
  steps:
  - user: "biglietto"
  - user: "/buy_ticket"
  - form: ticket_form
  - user: "fino a che ora siete aperti stasera?"
  - response: utter_hours
  - response: utter_ask_city
  - user: "roma x 2"
  - slot: {city: Roma, passengers: 2}
  - user: "Irene Sala"
  - user: "salta"
  - user: "certo"
  - action: action_buy_ticket
  - says: 2 per Roma, a nome Irene Sala

- conversation: tre volte senza capirsi
  steps:
  - user: "il coso non sfrizza"
  - user: "dai quello lì, lo sfrizzatore"
  - user: "uffaaa sdkjf"
  - says: persona|operatore|qualcuno
