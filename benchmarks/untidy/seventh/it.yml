# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/it.
conversations:
- conversation: a plain sale
  steps:
  - user: "salve dovrei fare dei biglietti"
  - user: "bari"
  - user: "in 3"
  - user: "loredana ferrante"
  - user: "no"
  - user: "si"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Bari, a nome Loredana Ferrante, sconto nessuno"
- conversation: several values and a code
  steps:
  - user: "ciao mi fai 4 biglietti per napoli a nome Gennaro Aiello"
  - user: "si ho il codice ESTATE15"
  - user: "confermo"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Napoli, a nome Gennaro Aiello, sconto ESTATE15"
- conversation: slips and a couple
  steps:
  - user: "volevo prenotre il pulman"
  - user: "torinoo"
  - user: "io e mio marito"
  - user: "mi chiamo Paola Zanetti"
  - user: "non ce l'ho"
  - user: "ok perfetto"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Torino, a nome Paola Zanetti, sconto nessuno"
- conversation: one more at the read-back
  steps:
  - user: "mi servono due posti x milano"
  - user: "Davide Serra"
  - user: "nessun codice"
  - user: "aspetta viene anche mio fratello, fai 3"
  - slot: {city: Milano, passengers: 3}
  - user: "sì ora va bene"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Milano, a nome Davide Serra, sconto nessuno"
- conversation: another city in place of the name
  steps:
  - user: "un posto sul pullman per roma grazie"
  - user: "scusa non roma, napoli"
  - slot: {city: Napoli, name: null}
  - user: "a nome di Chiara Lodi"
  - user: "no purtroppo"
  - user: "esatto"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Napoli, a nome Chiara Lodi, sconto nessuno"
- conversation: the dog in the middle
  steps:
  - user: "avrei bisogno di andare a bari"
  - user: "siamo in due"
  - user: "ah senta ma il cane lo posso portare?"
  - says: "trasportino"
  - slot: {name: null}
  - user: "bene. Ettore Mancuso"
  - user: "salta pure"
  - user: "proceda"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Bari, a nome Ettore Mancuso, sconto nessuno"
- conversation: looking for the code
  steps:
  - user: "5 biglietti per torino"
  - user: "Samuele Orrù"
  - user: "un attimo che lo cerco nella mail"
  - slot: {discount: null}
  - user: "eccolo GRUPPO5"
  - user: "vai"
  - action: action_buy_ticket
  - says: "Emesso: 5 per Torino, a nome Samuele Orrù, sconto GRUPPO5"
- conversation: too dear
  steps:
  - user: "vorrei 6 biglietti per milano"
  - user: "ma quant'è a testa?"
  - response: utter_price
  - user: "mamma mia, lascia stare andiamo in macchina"
  - form: null
  - slot: {city: null, passengers: null}
- conversation: a city that is not served
  steps:
  - user: "buongiorno devo prendere un biglietto"
  - user: "firenze"
  - slot: {city: null}
  - user: "vabbè allora roma"
  - user: "una persona sola"
  - user: "e perché vi serve il nome?"
  - response: utter_explain_name
  - user: "Irene Bassi"
  - user: "no"
  - user: "certo"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Roma, a nome Irene Bassi, sconto nessuno"
- conversation: back to the passengers
  steps:
  - user: "vorrei acquistare dei biglietti per napoli"
  - user: "quattro"
  - user: "torna indietro che ho sbagliato"
  - response: utter_ask_passengers
  - user: "sette"
  - user: "Fabio Cerulli"
  - user: "niente sconti"
  - user: "tutto giusto grazie"
  - action: action_buy_ticket
  - says: "Emesso: 7 per Napoli, a nome Fabio Cerulli, sconto nessuno"
- conversation: a yes with another name
  steps:
  - user: "fammi un biglietto per bari"
  - user: "Luca Pavan"
  - user: "no"
  - user: "si però mettilo a nome Marta Pavan, viaggia lei"
  - user: "sisi"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Bari, a nome Marta Pavan, sconto nessuno"
- conversation: a plain report
  steps:
  - user: "aiuto credo di aver scordato una cosa sul bus stamattina"
  - user: "uno zaino blu con dentro 2 libri"
  - user: "sono Matteo Gallina"
  - user: "sì grazie mille"
  - action: action_report_lost
  - says: ["zaino blu", "a nome Matteo Gallina"]
- conversation: the item in the request
  steps:
  - user: "ieri ho lasciato l'ombrello sul vostro pullman"
  - user: "Rosanna Vitale"
  - user: "va benissimo"
  - action: action_report_lost
  - says: ["ombrello", "a nome Rosanna Vitale"]
- conversation: found after all
  steps:
  - user: "devo denunciare uno smarrimento"
  - user: "le chiavi di casa"
  - user: "ah no eccole erano in tasca!! annulla tutto scusa"
  - form: null
  - slot: {item: null, name: null}
- conversation: the hours during a report
  steps:
  - user: "ho perso della roba durante il viaggio"
  - user: "occhiali da vista"
  - user: "stasera fino a quando vi trovo aperti?"
  - response: utter_hours
  - slot: {name: null}
  - user: "ok grazie, il nome è Nicola De Santis"
  - user: "si invia"
  - action: action_report_lost
  - says: ["occhiali", "a nome Nicola De Santis"]
- conversation: a sale and a report at once
  steps:
  - user: "mi servirebbero 2 biglietti per roma e poi devo anche segnalare una cosa che ho perso"
  - user: "Elisa Torre"
  - user: "no non ne ho"
  - user: "sì"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Elisa Torre, sconto nessuno"
  - user: "una sciarpa rossa, sempre a nome Elisa Torre"
  - user: "sì"
  - action: action_report_lost
  - says: ["sciarpa rossa", "a nome Elisa Torre"]
