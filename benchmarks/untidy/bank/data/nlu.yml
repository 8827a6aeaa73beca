version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - hi there
      - hey
      - good morning
      - good afternoon

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - see you
      - that's all for today
      - have a nice day

  - intent: thank
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - great, thank you
      - much appreciated

  - intent: help
    examples: |
      - help
      - what can you do?
      - how can you help me
      - what can I ask you
      - I need some help
      - show me the options

  - intent: is_bot
    examples: |
      - are you a bot?
      - am I talking to a human
      - are you a real person
      - who are you
      - is this a machine

  - intent: out_of_scope
    examples: |
      - what's the weather like
      - tell me a joke
      - order a pizza
      - who won the match
      - book me a flight
      - play some music

  - intent: ask_for_person
    examples: |
      - I want to talk to a person
      - can I speak to a human
      - get me an agent
      - operator please
      - put me through to someone
      - I need a real person
      - transfer me to customer service

  - intent: check_balance
    examples: |
      - what's my balance?
      - balance
      - how much money do I have
      - how much is in my account
      - check my balance
      - show my account balance
      - how much do I have left
      - what do I owe on my [Travel](card) card
      - balance of the [Rewards](card) card
      - how much do I owe on my credit cards
      - what is my credit card balance
      - wait, what's my balance
      - can I afford that?

  - intent: list_payees
    examples: |
      - who can I send money to?
      - list my payees
      - who are my recipients
      - show my saved contacts
      - which people can I pay
      - who is on my list

  - intent: ask_fees
    examples: |
      - is there a fee?
      - how much does a transfer cost
      - do you charge for transfers
      - are transfers free
      - will I be charged for this
      - what are the transfer fees

  - intent: transfer
    examples: |
      - I want to send money
      - transfer money
      - make a transfer
      - send $50 to [Anna](payee)
      - transfer 20 dollars to [Ben](payee)
      - can I pay [Carla](payee) back
      - I need to wire some money to [Dev](payee)
      - send [Emma](payee) 100
      - pay [Ben](payee) $15
      - I'd like to send some cash to a friend
      - give [Anna](payee) thirty dollars
      - move 200 to [Oscar](payee) please
      - I owe [Priya](payee) 40 bucks
      - first I need to send money to someone

  - intent: pay_card
    examples: |
      - I want to pay my credit card
      - pay my card
      - pay off my [Travel](card) card
      - make a card payment
      - pay $100 towards my [Everyday](card) card tomorrow
      - pay the [minimum](balance_part) on my [Rewards](card) card
      - pay my credit card bill
      - schedule a payment for my card on Friday
      - pay the [full balance](balance_part) of my [Travel](card) card
      - put 60 dollars on the [Everyday](card) card
      - first I need to pay my card
      - can I settle my card bill

  - intent: check_spending
    examples: |
      - what did I spend?
      - how much did I spend at [Greengrocer](vendor) last month
      - show my spending
      - how much have I spent this year
      - what did I pay to [City Transit](vendor) last week
      - my expenses at [Corner Cafe](vendor)
      - search my transactions
      - how much went to [Bookshop](vendor) in the last three weeks
      - look up my purchases
      - what did I spend at [Hardware Store](vendor)

  - intent: check_earnings
    examples: |
      - what did I earn?
      - how much did I earn last month
      - show my earnings
      - what was my income this year
      - how much did [Payroll](vendor) pay me
      - what came in from [Marketplace](vendor) last week
      - how much money did I receive
      - show my deposits
      - what did I get from [Interest](vendor)
      - how much have I made

  - intent: inform
    examples: |
      - 50
      - $20
      - sixty dollars
      - actually make it 60
      - no, 25
      - make that 80 instead
      - sorry, I meant 15
      - [Anna](payee)
      - to [Ben](payee)
      - no, to [Carla](payee)
      - actually it's for [Emma](payee)
      - [Dev](payee), 30 dollars
      - 45 to [Anna](payee)
      - I meant [Oscar](payee)
      - [Travel](card)
      - the [Everyday](card) card
      - no, the [Rewards](card) one
      - the [minimum](balance_part)
      - just the [minimum](balance_part)
      - the [full balance](balance_part)
      - [Everyday](card), [full balance](balance_part)
      - [all of it](balance_part)
      - [everything](balance_part)
      - tomorrow
      - next Friday
      - actually on Monday
      - last three weeks
      - last month
      - this year
      - [Greengrocer](vendor)
      - at [Corner Cafe](vendor)
      - from [Payroll](vendor)
      - no, [Bookshop](vendor)
      - all vendors
      - overall
      - [Marketplace](vendor), last week

  - synonym: full balance
    examples: |
      - all of it
      - everything
      - in full
      - whole balance

  - lookup: balance_part
    examples: |
      - minimum
      - full balance
      - in full
      - whole balance

  - lookup: payee
    examples: |
      - Anna
      - Ben
      - Carla
      - Dev
      - Emma

  - lookup: vendor
    examples: |
      - Greengrocer
      - Corner Cafe
      - City Transit
      - Bookshop
      - Payroll
      - Marketplace
      - Interest
