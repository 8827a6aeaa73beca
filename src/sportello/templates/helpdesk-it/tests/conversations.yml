conversations:
  - conversation: Una domanda e il suo seguito
    steps:
      - user: Come configuro la VPN su Windows?
      - source: vpn.md
      - user: e su Mac?
      - says: client per macOS

  - conversation: Due servizi corrispondono
    steps:
      - user: la mail è giù?
      - says: Quale intendi
      - user: posta studenti
      - says: "Posta studenti: funziona"

  - conversation: Un ticket, con una domanda nel mezzo
    steps:
      - user: devo aprire un ticket
      - form: ticket_form
      - user: Il monitor della mia scrivania sfarfalla
      - response: utter_ask_urgency
      - user: quali sono gli orari dello sportello?
      - source: sportello.md
      - user: alta
      - slot: { urgency: alta }
      - user: è studente@example.edu
      - slot: { email: studente@example.edu }
      - user: sì
      - action: action_file_ticket
      - says: Ho aperto il ticket

  - conversation: Le pagine non hanno la risposta
    steps:
      - user: Quanto è alto l'Everest?
      - says: helpdesk@example.edu
