# Model-written and model-labelled, without sight of the reader.
# For the bank in src/sportello/templates/bank.
now: 2031-03-10T10:00
conversations:
- conversation: a plain transfer
  steps:
  - user: "hey i gotta send someone some money"
  - user: "carla pls"
  - user: "85"
  - slot: {payee: Carla, amount: 85}
  - user: "yes please"
  - action: action_transfer
  - says: "$85.00 to Carla"
- conversation: cents and a reason
  steps:
  - user: "pls send dev 37.50 for the pizza last night"
  - slot: {payee: Dev, amount: 37.5}
  - user: "yup"
  - action: action_transfer
  - says: "$37.50 to Dev"
- conversation: slips in verb and name
  steps:
  - user: "i need to trasnfer mony"
  - user: "emmma"
  - user: "120 dolars"
  - slot: {payee: Emma, amount: 120}
  - user: "ok go ahead"
  - action: action_transfer
  - says: "$120.00 to Emma"
- conversation: both values as one answer
  steps:
  - user: "can i do a transfer on here"
  - user: "its for ben, two hundred and fifty"
  - slot: {payee: Ben, amount: 250}
  - user: "correct"
  - action: action_transfer
  - says: "$250.00 to Ben"
- conversation: a number that is not the amount
  steps:
  - user: "anna got us 2 tickets for the game so i need to send her $96"
  - slot: {payee: Anna, amount: 96}
  - user: "do it"
  - action: action_transfer
  - says: "$96.00 to Anna"
- conversation: the wrong friend
  steps:
  - user: "wire 75 to carla"
  - user: "ugh not carla, emma. been a long day"
  - slot: {payee: Emma, amount: 75}
  - user: "yes thats the one"
  - action: action_transfer
  - says: "$75.00 to Emma"
- conversation: a yes with a new amount
  steps:
  - user: "send 40 over to dev"
  - user: "yeah but make it 48 i forgot the tip"
  - slot: {payee: Dev, amount: 48}
  - user: "yeah"
  - action: action_transfer
  - says: "$48.00 to Dev"
- conversation: a bare no and then the change
  steps:
  - user: "transfer 310 to ben plz"
  - user: "nope"
  - user: "the amount should be 130"
  - slot: {payee: Ben, amount: 130}
  - user: "yes"
  - action: action_transfer
  - says: "$130.00 to Ben"
- conversation: the balance before the amount
  steps:
  - user: "want to get some money over to anna"
  - user: "hmm how much have i actually got in there rn"
  - action: action_balance
  - user: "ok 600 then"
  - slot: {payee: Anna, amount: 600}
  - user: "confirm"
  - action: action_transfer
  - says: "$600.00 to Anna"
- conversation: a fee question at the read-back
  steps:
  - user: "1,200 to emma please, its the deposit"
  - user: "you guys dont take a cut on this do you"
  - response: utter_fees
  - user: "cool send it then"
  - action: action_transfer
  - says: "$1,200.00 to Emma"
- conversation: someone who is not a payee
  steps:
  - user: "i wanna send 55 dollars to gregory"
  - slot: {payee: null}
  - user: "oh. who have i got saved then"
  - action: action_payees
  - user: "just send it to ben he can pass it on"
  - slot: {payee: Ben, amount: 55}
  - user: "yes"
  - action: action_transfer
  - says: "$55.00 to Ben"
- conversation: looking up the sum
  steps:
  - user: "need to pay back carla"
  - user: "hang on lemme find her text"
  - slot: {payee: Carla, amount: null}
  - user: "ok she says its 64.20"
  - slot: {payee: Carla, amount: 64.2}
  - user: "thats right"
  - action: action_transfer
  - says: "$64.20 to Carla"
- conversation: called off at the read-back
  steps:
  - user: "shoot dev 90 bucks"
  - slot: {payee: Dev, amount: 90}
  - user: "oh wait my wife already paid him, forget it"
  - form: null
  - slot: {payee: null, amount: null}
- conversation: back to the payee
  steps:
  - user: "new transfer please"
  - user: "ben"
  - user: "oops can we go back a step"
  - user: "dev"
  - user: "35"
  - slot: {payee: Dev, amount: 35}
  - user: "sure"
  - action: action_transfer
  - says: "$35.00 to Dev"
- conversation: too many zeros
  steps:
  - user: "make a payment to anna"
  - user: "80000"
  - says: "You have only"
  - user: "lol no 800, my keyboard sticks"
  - slot: {payee: Anna, amount: 800}
  - user: "y"
  - action: action_transfer
  - says: "$800.00 to Anna"
- conversation: a balance and a transfer at once
  steps:
  - user: "tell me my balance and then send emma 22 dollars"
  - action: action_balance
  - slot: {payee: Emma, amount: 22}
  - user: "yes thanks"
  - action: action_transfer
  - says: "$22.00 to Emma"
- conversation: not yet and then yes
  steps:
  - user: "could you send carla $140"
  - user: "dont send it yet, just checking something with her"
  - user: "alright all good, go for it"
  - action: action_transfer
  - says: "$140.00 to Carla"
- conversation: the same again for another
  steps:
  - user: "send ben 18 for lunch"
  - user: "yes"
  - action: action_transfer
  - says: "$18.00 to Ben"
  - user: "thx. and 26 to anna as well"
  - slot: {payee: Anna, amount: 26}
  - user: "yep"
  - action: action_transfer
  - says: "$26.00 to Anna"
- conversation: a plain card payment
  steps:
  - user: "hi, my credit card is due and id like to pay it"
  - user: "rewards"
  - user: "175"
  - user: "this friday"
  - slot: {card: Rewards, amount: 175, date: "2031-03-14"}
  - user: "yes"
  - action: action_pay_card
  - says: "$175.00 towards your Rewards card on 14 March 2031"
- conversation: a card payment in one message
  steps:
  - user: "put 220 on my travel card on march 21st"
  - slot: {card: Travel, amount: 220, date: "2031-03-21"}
  - user: "looks good"
  - action: action_pay_card
  - says: "$220.00 towards your Travel card on 21 March 2031"
- conversation: the middle card and the least possible
  steps:
  - user: "need to pay my creditcard"
  - user: "the middle one"
  - user: "money's tight so only the min this month"
  - user: "tmrw"
  - slot: {card: Travel, amount: minimum, date: "2031-03-11"}
  - user: "ok"
  - action: action_pay_card
  - says: "$25.00 towards your Travel card on 11 March 2031"
- conversation: clearing a card
  steps:
  - user: "got my bonus!! want to make a payment on the everyday card"
  - user: "the whole thing, clear it"
  - user: "wednesday is fine"
  - slot: {card: Everyday, amount: full balance, date: "2031-03-12"}
  - user: "yesss"
  - action: action_pay_card
  - says: "Everyday card on 12 March 2031"
- conversation: what is owed before the amount
  steps:
  - user: "id like to pay down my rewards card a bit"
  - user: "whats outstanding on the rewards card atm?"
  - action: action_balance
  - user: "ouch. ok do 150 on thursday"
  - slot: {card: Rewards, amount: 150, date: "2031-03-13"}
  - user: "yes"
  - action: action_pay_card
  - says: "$150.00 towards your Rewards card on 13 March 2031"
- conversation: a later day for the card
  steps:
  - user: "pay 95 to the everyday card tomorow"
  - user: "hm no i dont get paid til the 17th, do it on the 18th"
  - slot: {card: Everyday, amount: 95, date: "2031-03-18"}
  - user: "perfect"
  - action: action_pay_card
  - says: "$95.00 towards your Everyday card on 18 March 2031"
- conversation: a card named by what it is not
  steps:
  - user: "card payment pls"
  - user: "not travel, i did that one already. rewards"
  - user: "$60"
  - user: "why do u need a date"
  - response: utter_explain_date
  - user: "ah ok 25 march"
  - slot: {card: Rewards, amount: 60, date: "2031-03-25"}
  - user: "yes"
  - action: action_pay_card
  - says: "$60.00 towards your Rewards card on 25 March 2031"
- conversation: two changes at once
  steps:
  - user: "minimum payment on my everyday card this thursday please"
  - slot: {card: Everyday, amount: minimum, date: "2031-03-13"}
  - user: "sorry its the travel card, and lets do 110 instead"
  - slot: {card: Travel, amount: 110, date: "2031-03-13"}
  - user: "yep go on"
  - action: action_pay_card
  - says: "$110.00 towards your Travel card on 13 March 2031"
- conversation: a card payment left for later
  steps:
  - user: "gotta pay the travel card"
  - user: "200"
  - user: "you know what ill do this another time"
  - form: null
  - slot: {card: null, amount: null}
  - user: "just show me whats in my checking"
  - action: action_balance
- conversation: a transfer and a card in one request
  steps:
  - user: "two things, send dev 45 and after that i need to pay my credit card"
  - slot: {payee: Dev, amount: 45}
  - user: "yes"
  - action: action_transfer
  - says: "$45.00 to Dev"
  - user: "everyday"
  - user: "130"
  - user: "march 19"
  - slot: {card: Everyday, amount: 130, date: "2031-03-19"}
  - user: "yes"
  - action: action_pay_card
  - says: "$130.00 towards your Everyday card on 19 March 2031"
- conversation: a transfer that cuts in
  steps:
  - user: "i want to pay something on my rewards card"
  - user: "oh before i forget can you send anna 33 dollars"
  - slot: {payee: Anna, amount: 33}
  - user: "yes"
  - action: action_transfer
  - says: "$33.00 to Anna"
  - user: "yeah back to the card"
  - user: "140"
  - user: "day after tomorrow"
  - slot: {card: Rewards, amount: 140, date: "2031-03-12"}
  - user: "yes"
  - action: action_pay_card
  - says: "$140.00 towards your Rewards card on 12 March 2031"
- conversation: a coffee habit
  steps:
  - user: "be honest how much did i blow at corner cafe in february"
  - slot: {search: spending, vendor: Corner Cafe}
  - user: "yeah go on"
  - action: action_search
  - says: ["From 1 February 2031 to 28 February 2031 you spent", "at Corner Cafe"]
- conversation: spending everywhere
  steps:
  - user: "can u add up my spendings"
  - user: "everywhere, not one shop in particular"
  - user: "just january"
  - slot: {search: spending, vendor: All vendors}
  - user: "yes"
  - action: action_search
  - says: ["From 1 January 2031 to 31 January 2031 you spent", "at all vendors"]
- conversation: earnings for the tax return
  steps:
  - user: "doing my taxes, need to know how much i earned"
  - user: "the marketplace one"
  - user: "all of last year"
  - slot: {search: earnings, vendor: Marketplace}
  - user: "please"
  - action: action_search
  - says: ["From 1 January 2030 to 31 December 2030 you earned", "from Marketplace"]
- conversation: another shop at the read-back
  steps:
  - user: "what have i spent at the bookshop last month"
  - user: "no sorry i wanted the greengrocer"
  - slot: {search: spending, vendor: Greengrocer}
  - user: "yes"
  - action: action_search
  - says: ["From 1 February 2031 to 28 February 2031 you spent", "at Greengrocer"]
- conversation: a misspelt vendor and another period
  steps:
  - user: "wanna check my expenses"
  - user: "city tranist"
  - user: "february"
  - user: "actually can you do january instead"
  - slot: {search: spending, vendor: City Transit}
  - user: "yep"
  - action: action_search
  - says: ["From 1 January 2031 to 31 January 2031 you spent", "at City Transit"]
- conversation: only asking
  steps:
  - user: "not sending anything right now, just wondering if it costs anything to transfer"
  - response: utter_fees
  - form: null
  - user: "nice. and whats my balnce"
  - action: action_balance
  - form: null
- conversation: a payee by position and a repeat
  steps:
  - user: "hello id like to wire some cash"
  - user: "last one on the list"
  - user: "sorry what was the question"
  - response: utter_ask_transfer_amount
  - user: "forty five"
  - slot: {payee: Emma, amount: 45}
  - user: "yes thank you dear"
  - action: action_transfer
  - says: "$45.00 to Emma"
