conversations:
  - conversation: A ticket in Italian, with a question that an English page answers
    steps:
      - user: devo aprire un ticket
      - says: Qual è il problema?
      - user: Il monitor della mia scrivania sfarfalla
      - user: quanto costa una stampa a colori?
      - source: printing.md
      - says: "Fonte:"
      - user: alta
      - slot: { urgency: high }
      - user: è studente@example.edu
      - says: "urgenza: alta"
      - user: sì
      - says: Ho aperto il ticket

  - conversation: A service's status, and a change of language
    steps:
      - user: le stampanti sono fuori servizio?
      - says: non funziona
      - user: how do I set up the VPN on Windows?
      - says: "Source:"
