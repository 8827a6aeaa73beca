# These conversations are model-written from the table of repairs, without sight of the code.
conversations:
- conversation: due correzioni, la prima fuori limite
  steps:
  - user: "mi fai 2 biglietti x bari"
  - user: "ah no mi sa che siamo in 12"
  - form: ticket_form
  - response: utter_ask_passengers
  - user: "vabbe allora 7"
  - slot: {city: Bari, passengers: 7}
  - user: "Paolo Riva"
  - user: "passo"
  - user: "si tutto giusto"
  - action: action_buy_ticket
  - says: 7 per Bari, a nome Paolo Riva, sconto nessuno

- conversation: un sì che cambia la città
  steps:
  - user: "devo prendere un biglietto"
  - user: "siamo in 3 e andiamo a torino"
  - slot: {city: Torino, passengers: 3}
  - response: utter_ask_name
  - user: "Sara Longo"
  - user: "AUTUNNO5"
  - user: "si pero a milano non a torino"
  - slot: {city: Milano}
  - form: ticket_form
  - user: "perfetto vai"
  - action: action_buy_ticket
  - says: 3 per Milano, a nome Sara Longo, sconto AUTUNNO5

- conversation: i passeggeri in anticipo, e il codice saltato
  steps:
  - user: "volevo comprare dei biglietti"
  - user: "intanto siamo in cinque"
  - slot: {passengers: 5, city: null}
  - response: utter_ask_city
  - user: "napoli"
  - user: "Luca De Santis"
  - user: "questa saltala, nn ce l'ho"
  - user: "esatto"
  - action: action_buy_ticket
  - says: 5 per Napoli, a nome Luca De Santis, sconto nessuno

- conversation: il gatto e il prezzo a metà acquisto
  steps:
  - user: "un biglietto per roma, siamo in 2"
  - user: "senti ma il gatto puo viaggiare con me?"
  - source: viaggio.md
  - response: utter_ask_name
  - slot: {name: null}
  - user: "e quanto viene a testa"
  - response: [utter_price, utter_ask_name]
  - user: "Anna Greco"
  - user: "salta pure"
  - user: "sisi"
  - action: action_buy_ticket
  - says: 2 per Roma, a nome Anna Greco, sconto nessuno

- conversation: due pratiche con due nomi
  steps:
  - user: "4 biglietti per milano x favore"
  - user: "Davide Moretti"
  - user: "ah prima devo segnalare che ho perso una cosa"
  - form: lost_form
  - user: "zaino verde"
  - user: "Chiara Villa"
  - user: "si"
  - action: action_report_lost
  - says: zaino verde, a nome Chiara Villa
  - response: utter_ask_resume
  - user: "si dai riprendiamo"
  - slot: {name: Davide Moretti, passengers: 4}
  - user: "PROMO20"
  - user: "confermo"
  - action: action_buy_ticket
  - says: 4 per Milano, a nome Davide Moretti, sconto PROMO20

- conversation: la rinuncia non è un oggetto
  steps:
  - user: "vorrei segnalare un oggetto perso"
  - response: utter_ask_item
  - user: "no niente lascia stare l'ho ritrovato"
  - response: utter_cancelled
  - form: null
  - slot: {item: null, name: null}

- conversation: gli orari, poi un biglietto, poi niente ritorno
  steps:
  - user: "ho smarrito una cosa sul pullman"
  - user: "occhiali da sole"
  - user: "fino a che ora siete aperti oggi"
  - response: [utter_hours, utter_ask_name]
  - user: "aspe mi servono anche 2 biglietti per napoli"
  - form: ticket_form
  - user: "Irene Costa"
  - user: "salta"
  - user: "va bene"
  - action: action_buy_ticket
  - says: 2 per Napoli, a nome Irene Costa, sconto nessuno
  - response: utter_ask_resume
  - user: "no lasciamo perdere"
  - form: null
  - slot: {item: null}

- conversation: indietro di una domanda
  steps:
  - user: "devo denunciare uno smarrimento"
  - user: "sciarpa rossa"
  - user: "scusa torniamo un attimo indietro"
  - response: utter_ask_item
  - slot: {name: null}
  - user: "cappello rosso"
  - user: "Franco Neri"
  - user: "ok si"
  - action: action_report_lost
  - says: cappello rosso, a nome Franco Neri

- conversation: il nome si spiega e non si salta
  steps:
  - user: "biglietti per torino, 6 persone"
  - user: "ma a che vi serve il nome scusa"
  - response: utter_explain_name
  - user: "si puo saltare?"
  - response: utter_cannot_skip
  - slot: {name: null}
  - user: "Marta Bellini"
  - user: "salto"
  - user: "certo"
  - action: action_buy_ticket
  - says: 6 per Torino, a nome Marta Bellini, sconto nessuno

- conversation: ripetere, poi annullare al riepilogo
  steps:
  - user: "prenota per bari per 3"
  - user: "eh? me lo ripeti"
  - response: utter_ask_name
  - slot: {name: null}
  - user: "Gino Serra"
  - user: "FAMIGLIA"
  - user: "no guarda annulla tutto ci ho ripensato"
  - response: utter_cancelled
  - form: null
  - slot: {city: null, passengers: null, name: null, discount: null}

- conversation: il prezzo o l'acquisto
  steps:
  - user: "biglietto prezzo comprare"
  - response: utter_ask_which
  - says: [Prezzi, Comprare un biglietto]
  - user: "comprarlo"
  - form: ticket_form
  - user: "roma, 1 persona"
  - user: "Nadia Fabbri"
  - user: "salta"
  - user: "si"
  - action: action_buy_ticket
  - says: 1 per Roma, a nome Nadia Fabbri, sconto nessuno

- conversation: tre messaggi senza senso
  steps:
  - user: "sdfk jjh"
  - user: "brzz tkk wq"
  - user: "xcvx ppl"
  - response: utter_offer_person
  - user: "no grazie faccio da solo"
  - form: null
