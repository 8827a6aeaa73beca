# The English examples serve Italian too. These few add the words of an Italian bank.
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

  - intent: help
    examples: |
      - aiuto
      - che cosa sai fare?

  - intent: is_bot
    examples: |
      - sei un bot?

  - intent: out_of_scope
    examples: |
      - che tempo fa
      - raccontami una barzelletta

  - intent: ask_for_person
    examples: |
      - voglio parlare con una persona
      - passami un operatore

  - intent: check_balance
    examples: |
      - saldo
      - qual è il mio saldo?
      - quanto ho sul conto
      - quanto devo sulla carta [Travel](card)

  - intent: list_payees
    examples: |
      - chi sono i miei beneficiari
      - a chi posso mandare soldi?

  - intent: ask_fees
    examples: |
      - ci sono commissioni?
      - quanto costa un bonifico

  - intent: transfer
    examples: |
      - voglio fare un bonifico
      - bonifico
      - manda 50 dollari a [Ben](payee)
      - invia 20 ad [Anna](payee)
      - devo mandare dei soldi a [Carla](payee)

  - intent: pay_card
    examples: |
      - voglio pagare la carta di credito
      - paga il [minimo](balance_part) della carta [Rewards](card)
      - paga 100 dollari sulla carta [Travel](card) domani

  - intent: check_spending
    examples: |
      - quanto ho speso il mese scorso
      - le mie spese da [Bookshop](vendor)

  - intent: check_earnings
    examples: |
      - quanto ho guadagnato
      - le mie entrate da [Payroll](vendor)

  - intent: inform
    examples: |
      - sessanta dollari
      - anzi, facciamo 60
      - a [Ben](payee)
      - no, ad [Anna](payee)
      - la carta [Everyday](card)
      - il [minimo](balance_part)
      - il [saldo totale](balance_part)
      - domani
      - venerdì prossimo
      - il mese scorso
      - tutti gli esercenti
