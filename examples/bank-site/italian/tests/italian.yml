conversations:
  - conversation: a card payment in Italian, with a correction
    steps:
      - user: Buongiorno, vorrei pagare la mia carta di credito
      - says: Quale carta?
      - user: Travel
      - user: il minimo
      - user: dopodomani
      - says: ": minimo?"
      - user: anzi, 80 dollari
      - says: ho corretto importo
      - user: ok
      - says: Pagherò 80,00
      - user: how much money do I have now?
      - says: in your account
