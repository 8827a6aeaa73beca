version: "3.1"

nlu:
  - intent: greet
    examples: |
      - ciao
      - buongiorno
      - salve
      - buonasera
  - intent: thank
    examples: |
      - grazie
      - grazie mille
      - ti ringrazio
      - molto gentile
  - intent: ask_hours
    examples: |
      - a che ora apre la biglietteria?
      - quando chiudete
      - quali sono gli orari di apertura
      - siete aperti la domenica?
      - fino a che ora è aperto lo sportello
  - intent: ask_price
    examples: |
      - quanto costa?
      - qual è il prezzo del biglietto
      - quanto viene a persona
      - quanto si paga
      - che prezzi avete
  - intent: buy_ticket
    examples: |
      - vorrei comprare un biglietto
      - mi serve un biglietto del pullman
      - voglio prenotare un viaggio
      - devo andare a [Roma](city)
      - due biglietti per [Milano](city)
      - vorrei partire per [Napoli](city)
      - prenota 3 posti per [Torino](city)
      - un biglietto per [Bari](city) per favore
  - intent: report_lost
    examples: |
      - ho perso una cosa sul pullman
      - vorrei segnalare un oggetto smarrito
      - ho dimenticato qualcosa a bordo
      - oggetti smarriti
      - ho smarrito un bagaglio
      - ho lasciato una cosa sul sedile
  - intent: inform
    examples: |
      - [Roma](city)
      - per [Milano](city)
      - a [Napoli](city)
      - [Torino](city)
      - vado a [Bari](city)
      - due
      - siamo in 4
      - tre persone
  - lookup: city
    examples: |
      - Roma
      - Milano
      - Napoli
      - Torino
      - Bari

rules:
  - rule: greet
    steps: [intent: greet, action: utter_greet]
  - rule: take thanks
    steps: [intent: thank, action: utter_welcome]
  - rule: tell the hours
    steps: [intent: ask_hours, action: utter_hours]
  - rule: tell the price
    steps: [intent: ask_price, action: utter_price]
  - rule: start a sale
    steps: [intent: buy_ticket, action: ticket_form, active_loop: ticket_form]
  - rule: finish a sale
    condition: [active_loop: ticket_form]
    steps: [action: ticket_form, active_loop: null, action: action_buy_ticket]
  - rule: start a report
    steps: [intent: report_lost, action: lost_form, active_loop: lost_form]
  - rule: finish a report
    condition: [active_loop: lost_form]
    steps: [action: lost_form, active_loop: null, action: action_report_lost]
