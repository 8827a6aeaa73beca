# Model-written and model-labelled, without sight of the reader.
# For benchmarks/untidy/it.
conversations:
- conversation: a plain sale with chatter
  steps:
  - user: "buonasera, devo andare a trovare mia figlia a torino, mi fa un biglietto?"
  - user: "solo io"
  - user: "Ornella Casadei"
  - user: "no niente codice"
  - user: "sì grazie"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Torino, a nome Ornella Casadei, sconto nessuno"
- conversation: the price in the middle
  steps:
  - user: "2 biglietti x roma"
  - user: "ma quanto costano?"
  - user: "ok. Tiziano Marangon"
  - user: "no"
  - user: "va bene"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Tiziano Marangon, sconto nessuno"
- conversation: a slip in the city
  steps:
  - user: "vorrei un bigletto"
  - user: "milnao"
  - user: "tre"
  - user: "a nome di Serena Pagliai"
  - user: "AUTUNNO15"
  - user: "si confermo"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Milano, a nome Serena Pagliai, sconto AUTUNNO15"
- conversation: another city at the read-back
  steps:
  - user: "quattro biglietti per napoli"
  - user: "Gennaro Lauricella"
  - user: "non ne ho"
  - user: "no scusa ho sbagliato, bari non napoli"
  - user: "esatto"
  - action: action_buy_ticket
  - says: "Emesso: 4 per Bari, a nome Gennaro Lauricella, sconto nessuno"
- conversation: a pause for the code
  steps:
  - user: "mi servono due posti per milano"
  - user: "Elisa Tornabene"
  - user: "un attimo che lo cerco"
  - user: "eccolo, è VIAGGIO20"
  - user: "sì"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Milano, a nome Elisa Tornabene, sconto VIAGGIO20"
- conversation: why a name
  steps:
  - user: "un biglietto per bari per una persona"
  - user: "perché vi serve il nome?"
  - user: "ah ok, mi chiamo Fulvio Ostuni"
  - user: "nessuno"
  - user: "ok procedi"
  - action: action_buy_ticket
  - says: "Emesso: 1 per Bari, a nome Fulvio Ostuni, sconto nessuno"
- conversation: a dog on board
  steps:
  - user: "vorrei partire per roma"
  - user: "senti ma il cane lo posso portare?"
  - user: "perfetto, siamo in due"
  - user: "Marzia Colasanti"
  - user: "salta"
  - user: "sì sì"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Roma, a nome Marzia Colasanti, sconto nessuno"
- conversation: a sale dropped
  steps:
  - user: "devo prenotare un viaggio"
  - user: "napoli, siamo in 5"
  - user: "anzi lascia stare, andiamo in macchina"
  - form: null
- conversation: one drops out
  steps:
  - user: "prenota 6 posti per torino"
  - user: "aspetta uno ha dato buca, siamo in 5"
  - user: "Davide Scognamiglio"
  - user: "no"
  - user: "tutto giusto"
  - action: action_buy_ticket
  - says: "Emesso: 5 per Torino, a nome Davide Scognamiglio, sconto nessuno"
- conversation: back to the city
  steps:
  - user: "mi serve un biglietto"
  - user: "roma"
  - user: "no torna indietro"
  - user: "milano, 2 persone"
  - user: "Loredana Bisceglie"
  - user: "non ho codici"
  - user: "confermo"
  - action: action_buy_ticket
  - says: "Emesso: 2 per Milano, a nome Loredana Bisceglie, sconto nessuno"
- conversation: a bare no and then the name
  steps:
  - user: "tre biglietti per bari"
  - user: "Paolo Zennaro"
  - user: "niente sconto"
  - user: "no"
  - user: "il nome"
  - user: "Chiara Zennaro"
  - user: "ora sì"
  - action: action_buy_ticket
  - says: "Emesso: 3 per Bari, a nome Chiara Zennaro, sconto nessuno"
- conversation: a lost rucksack
  steps:
  - user: "aiuto ho dimenticato una cosa sul pullman stamattina"
  - user: "uno zaino verde"
  - user: "Mirko Santangeli"
  - user: "si esatto"
  - action: action_report_lost
  - says: "zaino verde"
  - says: "a nome Mirko Santangeli"
- conversation: the hours during a report
  steps:
  - user: "vorrei segnalare un oggetto smarrito"
  - user: "occhiali da vista"
  - user: "fino a che ora siete aperti?"
  - user: "sono Rosalba Intini"
  - user: "sì, grazie mille"
  - action: action_report_lost
  - says: "occhiali da vista"
  - says: "a nome Rosalba Intini"
- conversation: found again
  steps:
  - user: "ho perso una cosa a bordo"
  - user: "il portafoglio"
  - user: "Ettore Malvezzi"
  - user: "ah no eccolo!! era nella giacca, annulla tutto"
  - form: null
- conversation: the item corrected
  steps:
  - user: "ho lasciato una cosa sul sedile"
  - user: "sciarpa rossa"
  - user: "Viola Carminati"
  - user: "no aspetta, l'oggetto è un cappello rosso, la sciarpa ce l'ho"
  - user: "sì"
  - action: action_report_lost
  - says: "cappello rosso"
  - says: "a nome Viola Carminati"
- conversation: a report inside a sale
  steps:
  - user: "due biglietti per napoli"
  - user: "ah prima però devo segnalare un oggetto smarrito"
  - user: "ombrello nero"
  - user: "Saverio Dalmasso"
  - user: "sì"
  - action: action_report_lost
  - says: "ombrello nero"
  - says: "a nome Saverio Dalmasso"
  - user: "i biglietti invece lasciamo perdere, li faccio domani"
  - form: null
