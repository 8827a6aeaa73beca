# Model-written and model-labelled, from the docs and the bot alone, without running it.
# For benchmarks/untidy/it.
conversations:
- conversation: one more passenger at the read-back
  steps:
  - user: "ciao mi servirebbe un biglietto"
  - user: "napoli"
  - user: "siamo in due"
  - user: "Ilaria Bonetti"
  - user: "non ce l'ho"
  - user: "ah aspetta viene anche mia sorella, siamo in 3"
  - user: "sì va bene"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Napoli, a nome Ilaria Bonetti, sconto nessuno"
- conversation: city and passengers in one answer
  steps:
  - user: "Vorrei acquistare dei biglietti"
  - user: "Andiamo a Torino, siamo in quattro"
  - user: "Li metta a nome Corrado Vianelli"
  - user: "ESTATE10"
  - user: "Confermo"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Torino, a nome Corrado Vianelli, sconto ESTATE10"
- conversation: one city ruled out
  steps:
  - user: "devo fare un biglietto"
  - user: "stavolta non milano, vado a bari"
  - user: "1"
  - user: "Nadia Ferrante"
  - user: "salta"
  - user: "ok"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Bari, a nome Nadia Ferrante, sconto nessuno"
- conversation: the price asked midway
  steps:
  - user: "un biglietto per roma"
  - user: "ma quanto viene a testa?"
  - says: "19 euro"
  - user: "vabbè facciamo 2 persone"
  - user: "Piero Salvetti"
  - user: "no"
  - user: "si si"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Piero Salvetti, sconto nessuno"
- conversation: a cat asked about in place of the name
  steps:
  - user: "vorrei 2 biglietti per Milano"
  - user: "senti ma il gatto lo posso portare?"
  - says: "trasportino"
  - user: "Elisa Tornaghi"
  - user: "nessun codice"
  - user: "perfetto, procedi"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Milano, a nome Elisa Tornaghi, sconto nessuno"
- conversation: why the name is needed
  steps:
  - user: "Tre biglietti per Bari, per favore"
  - user: "E il nome a cosa vi serve, scusi?"
  - says: "lo confronta con un documento"
  - user: "Va bene, Ottavio Landini"
  - user: "Non ho codici"
  - user: "Sì, grazie"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Bari, a nome Ottavio Landini, sconto nessuno"
- conversation: looking for the code
  steps:
  - user: "mi fai 2 biglietti x torino"
  - user: "Greta Malaspina"
  - user: "un attimo che lo cerco nella mail"
  - user: "eccolo, il codice è TRENO25"
  - user: "vai"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Torino, a nome Greta Malaspina, sconto TRENO25"
- conversation: back to the city
  steps:
  - user: "voglio comprare un biglietto"
  - user: "Roma"
  - user: "torna alla domanda di prima"
  - user: "Napoli"
  - user: "5"
  - user: "Dario Pellizzari"
  - user: "passo"
  - user: "esatto"
  - action: action_buy_ticket
  - says: "Emesso: 5 per Napoli, a nome Dario Pellizzari, sconto nessuno"
- conversation: a yes with another city
  steps:
  - user: "quattro biglietti per milano"
  - user: "Sonia Carraro"
  - user: "niente sconto"
  - user: "sì però per Torino, non Milano"
  - user: "ora sì, confermo"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Torino, a nome Sonia Carraro, sconto nessuno"
- conversation: a ticket dropped for the car
  steps:
  - user: "biglietto per napoli"
  - user: "2"
  - user: "anzi lascia stare va, ci andiamo in macchina"
  - form: null
- conversation: a doubtful yes before a sure one
  steps:
  - user: "6 biglietti per Roma"
  - user: "Fulvio Zanardi"
  - user: "AMICI5"
  - user: "boh forse sì, devo sentire gli altri"
  - user: "ok ci sono tutti, conferma pure"
  - action: action_buy_ticket
  - says: "Emesso: 6 per Roma, a nome Fulvio Zanardi, sconto AMICI5"
- conversation: a lost item in the middle of a sale
  steps:
  - user: "mi servono 2 biglietti per Bari"
  - user: "ah prima devo segnalare un oggetto che ho perso"
  - user: "ombrello verde"
  - user: "Livia Santoro"
  - user: "sì"
  - action: action_report_lost
  - says: "ombrello verde, a nome Livia Santoro"
  - user: "no, i biglietti non li voglio più"
  - form: null
- conversation: the lost item corrected
  steps:
  - user: "ho perso una cosa sul treno"
  - user: "zaino nero"
  - user: "Mattia Orlandelli"
  - user: "no scusa l'oggetto è uno zaino blu, non nero"
  - user: "sì giusto"
  - action: action_report_lost
  - says: "zaino blu, a nome Mattia Orlandelli"
- conversation: a question repeated, then a yes with a question
  steps:
  - user: "Vorrei segnalare un oggetto smarrito"
  - user: "Come ha detto? Può ripetere?"
  - says: "Che cosa hai perso"
  - user: "Portafoglio"
  - user: "Mi chiamo Adele Rinaldini"
  - user: "Sì, confermo. Mi avvisate voi se lo trovate?"
  - action: action_report_lost
  - says: "Portafoglio, a nome Adele Rinaldini"
- conversation: the hours asked during a report
  steps:
  - user: "devo fare una segnalazione di smarrimento"
  - user: "occhiali da sole"
  - user: "fino a che ora siete aperti stasera"
  - says: "dalle 6 alle 21"
  - user: "Tommaso Guidetti"
  - user: "certo"
  - action: action_report_lost
  - says: "occhiali da sole, a nome Tommaso Guidetti"
- conversation: a report dropped because the keys turn up
  steps:
  - user: "aiuto ho smarrito una cosa"
  - user: "chiavi di casa"
  - user: "ah no eccole erano in tasca!! annulla tutto"
  - form: null
