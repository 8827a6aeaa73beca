# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/it.
conversations:
- conversation: a plain sale
  steps:
  - user: "salve mi servirebbero dei biglietti"
  - user: "napoli"
  - user: "siamo in tre"
  - user: "Loredana Piras"
  - user: "no"
  - user: "si confermo"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Napoli, a nome Loredana Piras, sconto nessuno"
- conversation: two values and a code
  steps:
  - user: "ciao 4 bigliettti per bari x favore"
  - user: "gianluca moretto"
  - user: "ESTATE10"
  - user: "ok perfetto"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Bari, a nome Gianluca Moretto, sconto ESTATE10"
- conversation: a couple and a name in a sentence
  steps:
  - user: "vorremmo andare a milano in pullman"
  - user: "in due, io e mio marito"
  - user: "metta pure a nome Silvana Rota"
  - user: "non ce l'ho"
  - user: "sì"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Milano, a nome Silvana Rota, sconto nessuno"
- conversation: a city corrected early
  steps:
  - user: "mi fai un biglietto per roma? una persona"
  - user: "anzi no scusa, non roma, torino"
  - user: "Matteo Basile"
  - user: "nessun codice"
  - user: "vai"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Torino, a nome Matteo Basile, sconto nessuno"
- conversation: one more at the read-back
  steps:
  - user: "devo prendere 2 biglietti per napoli"
  - user: "Federica Landi"
  - user: "no purtroppo"
  - user: "aspetta viene anche mia sorella, quindi siamo 3"
  - slot: {passengers: 3}
  - user: "esatto"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Napoli, a nome Federica Landi, sconto nessuno"
- conversation: a dog in the middle
  steps:
  - user: "buongiorno volevo prenotare per bari"
  - user: "ma il cane lo posso portare?"
  - says: trasportino
  - user: "ah bene. allora 2 persone"
  - user: "Corrado Vitiello"
  - user: "salta"
  - user: "si grazie"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Bari, a nome Corrado Vitiello, sconto nessuno"
- conversation: why the name is needed
  steps:
  - user: "cinque posti per torino"
  - user: "e il nome a cosa vi serve scusi"
  - response: utter_explain_name
  - user: "ah ok, Nunzia Caruso"
  - user: "no nn ho codici"
  - user: "tutto giusto"
  - action: action_buy_ticket
  - says: "Emesso: 5 per Torino, a nome Nunzia Caruso, sconto nessuno"
- conversation: a wait for the code
  steps:
  - user: "3 biglietti per milano grazie"
  - user: "Elia Zanetti"
  - user: "un attimo che lo cerco nella mail"
  - response: utter_take_your_time
  - user: "eccolo, è BUS25"
  - user: "confermo"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Milano, a nome Elia Zanetti, sconto BUS25"
- conversation: a city that is not served
  steps:
  - user: "devo comprare dei biglietti"
  - user: "firenze"
  - slot: {city: null}
  - user: "vabbè allora facciamo roma"
  - user: "2"
  - user: "Patrizia Olmi"
  - user: "niente sconto"
  - user: "va benissimo"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Patrizia Olmi, sconto nessuno"
- conversation: too dear
  steps:
  - user: "volevo due posti per torino"
  - user: "scusa ma quant'è a testa?"
  - response: utter_price
  - user: "ah no troppo caro lascia stare"
  - response: utter_cancelled
  - form: null
- conversation: back to the number
  steps:
  - user: "vorrei prenotare il pullman per napoli"
  - user: "6"
  - user: "ops torna indietro"
  - response: utter_ask_passengers
  - user: "4"
  - user: "Dario Fenu"
  - user: "no"
  - user: "sisi"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Napoli, a nome Dario Fenu, sconto nessuno"
- conversation: a plain report
  steps:
  - user: "salve ieri ho scordato una cosa sul vostro autobus"
  - user: "ombrello rosso"
  - user: "Ivana Bellucci"
  - user: "si"
  - action: action_report_lost
  - says: ["ombrello rosso", "a nome Ivana Bellucci"]
- conversation: a city inside the lost item
  steps:
  - user: "aiuto devo fare una segnalazione di smarrimento"
  - user: "uno zaino nero con dentro 2 libri, era sul pullman per milano"
  - user: "mi chiamo Samuele Tosi"
  - user: "sì invia pure"
  - action: action_report_lost
  - says: ["zaino", "a nome Samuele Tosi"]
- conversation: the hours and a corrected name
  steps:
  - user: "vorrei denunciare un oggeto smarrito"
  - user: "occhiali da vista"
  - user: "fino a che ora vi trovo stasera?"
  - response: utter_hours
  - user: "Rita Manzi"
  - user: "no ho sbagliato a scrivere, il nome è Rita Manzini"
  - user: "ora è giusto, sì"
  - action: action_report_lost
  - says: ["occhiali", "a nome Rita Manzini"]
- conversation: found after all
  steps:
  - user: "credo di aver perso qualcosa sul bus stamattina"
  - user: "le chiavi di casa"
  - user: "ah no eccole erano in tasca!! annulla tutto"
  - response: utter_cancelled
  - form: null
- conversation: a sale and a report at once
  steps:
  - user: "mi servono 2 biglietti per roma e poi dovrei anche segnalare un oggetto smarrito"
  - user: "Ettore Guidi"
  - user: "no"
  - user: "sì"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Ettore Guidi, sconto nessuno"
  - form: lost_form
