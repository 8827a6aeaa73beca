# The English examples serve Italian too. These few add the words of an Italian help desk.
version: "3.1"

nlu:
  - intent: greet
    examples: |
      - ciao
      - buongiorno
      - salve

  - intent: goodbye
    examples: |
      - arrivederci
      - a presto

  - intent: thank
    examples: |
      - grazie
      - grazie mille

  - intent: ask_capabilities
    examples: |
      - che cosa sai fare?
      - in cosa puoi aiutarmi

  - intent: ask_question
    examples: |
      - come si configura la posta sul telefono?
      - ho dimenticato la password
      - dove scarico un programma?
      - quanto costa stampare?
      - non riesco a collegarmi al wifi
      - quando è aperto lo sportello?
      - posso avere un portatile in prestito?
      - e su Android?

  - intent: ask_status
    examples: |
      - la [posta](service) funziona?
      - [Moodle](service) è giù?
      - ci sono disservizi oggi?
      - la [rete](service) è fuori servizio?
      - stato dei servizi

  - intent: open_ticket
    examples: |
      - apri un ticket
      - vorrei segnalare un problema
      - devo fare una richiesta di assistenza

  - intent: ask_person
    examples: |
      - voglio parlare con una persona
      - passami un operatore

  - intent: out_of_scope
    examples: |
      - che tempo fa domani?
      - raccontami una barzelletta
