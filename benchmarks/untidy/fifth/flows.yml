# Model-written and model-labelled, from the docs and the bot alone, without running it.
# For the bank in src/sportello/templates/bank.
now: 2031-03-10T10:00
conversations:
- conversation: a forgotten tip raises the amount
  steps:
  - user: "gotta pay carla back for dinner"
  - user: "32"
  - user: "ah crap forgot the tip, its 38"
  - user: "yup send it"
  - action: action_transfer
  - says: "$38.00 to Carla"
- conversation: the wrong friend at the read-back
  steps:
  - user: "Please transfer $120 to Emma."
  - user: "Hmm, Emma has already been paid. It should go to Dev."
  - user: "That's the one, thanks."
  - action: action_transfer
  - says: "$120.00 to Dev"
- conversation: the amount before the payee
  steps:
  - user: "need to make a transfer"
  - user: "its gonna be 65 dollars"
  - user: "ben"
  - user: "ok"
  - action: action_transfer
  - says: "$65.00 to Ben"
- conversation: payee and amount in one long answer
  steps:
  - user: "I'd like to send some money"
  - user: "It's for Anna, she covered my share of the cabin last weekend so I owe her $210"
  - user: "Yes, go ahead"
  - action: action_transfer
  - says: "$210.00 to Anna"
- conversation: fees asked in place of the amount
  steps:
  - user: "send money to dev"
  - user: "do u guys charge for this"
  - says: "Transfers are free"
  - user: "cool 90 then"
  - user: "yes"
  - action: action_transfer
  - says: "$90.00 to Dev"
- conversation: the balance checked before choosing a sum
  steps:
  - user: "wanna send emma some cash"
  - user: "how much have i got in my account rn"
  - says: "in your account"
  - user: "ok 150"
  - user: "do it"
  - action: action_transfer
  - says: "$150.00 to Emma"
- conversation: the payees asked for
  steps:
  - user: "transfer pls"
  - user: "who do i have saved as payees?"
  - user: "carla then"
  - user: "18.50"
  - user: "correct"
  - action: action_transfer
  - says: "$18.50 to Carla"
- conversation: a question about the amount is no yes
  steps:
  - user: "send 300 to Ben"
  - user: "is that 300 in US dollars?"
  - user: "ok yes send it"
  - action: action_transfer
  - says: "$300.00 to Ben"
- conversation: one payee ruled out
  steps:
  - user: "I want to wire someone money"
  - user: "not ben this time, it's for anna"
  - user: "forty five dollars"
  - user: "sure"
  - action: action_transfer
  - says: "$45.00 to Anna"
- conversation: a transfer dropped for cash
  steps:
  - user: "send some money to carla"
  - user: "70"
  - user: "you know what, i'll just hand her cash. forget it"
  - form: null
- conversation: a transfer dropped and another made
  steps:
  - user: "transfer 55 to dev"
  - user: "scrap the whole thing"
  - form: null
  - user: "ok new transfer, 25 dollars to emma"
  - user: "yeah"
  - action: action_transfer
  - says: "$25.00 to Emma"
- conversation: back to the payee
  steps:
  - user: "make a transfer"
  - user: "Anna"
  - user: "can we go back a step"
  - user: "Ben"
  - user: "$12"
  - user: "yes pls"
  - action: action_transfer
  - says: "$12.00 to Ben"
- conversation: the read-back repeated
  steps:
  - user: "send Dev 48 bucks"
  - user: "sorry what was that again?"
  - says: "$48.00 to Dev"
  - user: "yep thats right"
  - action: action_transfer
  - says: "$48.00 to Dev"
- conversation: looking for the receipt
  steps:
  - user: "i need to send money to emma"
  - user: "hang on lemme find the receipt"
  - user: "ok it came to 27.80"
  - user: "yes"
  - action: action_transfer
  - says: "$27.80 to Emma"
- conversation: a yes with a new amount
  steps:
  - user: "trasnfer 60 dollars to anna"
  - user: "yes but make it 75"
  - user: "yes"
  - action: action_transfer
  - says: "$75.00 to Anna"
- conversation: a yes with a question about speed
  steps:
  - user: "Could you send some money to Ben?"
  - user: "$85"
  - user: "Yes, please send it. How long will it take to arrive?"
  - action: action_transfer
  - says: "$85.00 to Ben"
- conversation: a doubtful yes and then a smaller sum
  steps:
  - user: "send 400 to carla"
  - user: "uhh maybe? not sure i can afford that"
  - user: "lets do 200 instead"
  - user: "yes definitely"
  - action: action_transfer
  - says: "$200.00 to Carla"
- conversation: a bare no and then the change
  steps:
  - user: "give dev $33"
  - user: "nope"
  - user: "the amount should be 43"
  - user: "perfect"
  - action: action_transfer
  - says: "$43.00 to Dev"
- conversation: a card chosen by position
  steps:
  - user: "pay my credit card"
  - user: "the middle one"
  - user: "100"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: "$100.00 towards your Travel card on 11 March"
- conversation: three card answers at once
  steps:
  - user: "time to pay off a card"
  - user: "rewards, just the minimum, this friday"
  - user: "sounds good"
  - action: action_pay_card
  - says: "$25.00 towards your Rewards card on 14 March"
- conversation: why a day is needed
  steps:
  - user: "I'd like to pay $80 on my Everyday card"
  - user: "What do you need a date for?"
  - says: "The money leaves your account on that day"
  - user: "I see. March 20th, then."
  - user: "Yes."
  - action: action_pay_card
  - says: "$80.00 towards your Everyday card on 20 March"
- conversation: the day cannot be skipped
  steps:
  - user: "put 140 on my travel card"
  - user: "can i skip this bit"
  - user: "fine, tomorrow"
  - user: "ya"
  - action: action_pay_card
  - says: "$140.00 towards your Travel card on 11 March"
- conversation: the card changed while the day is asked
  steps:
  - user: "card payment please"
  - user: "everyday"
  - user: "60"
  - user: "oops wrong card, i wanted rewards"
  - user: "march 18"
  - user: "confirm"
  - action: action_pay_card
  - says: "$60.00 towards your Rewards card on 18 March"
- conversation: the day moved for payday
  steps:
  - user: "pay 200 to my rewards card tomorrow"
  - user: "hm i dont get paid till thursday so do friday"
  - user: "yes thats better"
  - action: action_pay_card
  - says: "$200.00 towards your Rewards card on 14 March"
- conversation: what is owed before paying it all
  steps:
  - user: "i want to pay my travel card"
  - user: "how much do i owe on the travel card?"
  - says: "You owe"
  - user: "ok pay the full balance"
  - user: "march 12"
  - user: "yes"
  - action: action_pay_card
  - says: "towards your Travel card on 12 March"
- conversation: not the full balance
  steps:
  - user: "pay the everyday card"
  - user: "def not the full balance lol, only the minimum"
  - user: "on the 21st"
  - user: "go for it"
  - action: action_pay_card
  - says: "$25.00 towards your Everyday card on 21 March"
- conversation: a transfer in the middle of a card payment
  steps:
  - user: "I need to pay my Rewards card"
  - user: "oh before I forget, send Anna $15"
  - user: "yes"
  - action: action_transfer
  - says: "$15.00 to Anna"
  - user: "yes, back to the card"
  - user: "95"
  - user: "tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: "$95.00 towards your Rewards card on 11 March"
- conversation: a transfer and a card payment asked together
  steps:
  - user: "send ben 40 dollars and after that i need to pay a credit card"
  - user: "yes"
  - action: action_transfer
  - says: "$40.00 to Ben"
  - user: "the travel card"
  - user: "110"
  - user: "march 25"
  - user: "yes"
  - action: action_pay_card
  - says: "$110.00 towards your Travel card on 25 March"
- conversation: no sum decided yet
  steps:
  - user: "lets pay the everyday card"
  - user: "hmm havent worked out how much yet"
  - user: "alright 175"
  - user: "day after tomorrow"
  - user: "yes"
  - action: action_pay_card
  - says: "$175.00 towards your Everyday card on 12 March"
- conversation: a card payment dropped at the day
  steps:
  - user: "pay a card"
  - user: "Travel"
  - user: "the minimum"
  - user: "actually dont bother, my wife already paid it"
  - form: null
- conversation: card and amount both changed
  steps:
  - user: "Pay $50 towards my Everyday card on March 17"
  - user: "No, the Travel card, and make it $70"
  - user: "Yes, that's it"
  - action: action_pay_card
  - says: "$70.00 towards your Travel card on 17 March"
- conversation: another vendor at the read-back
  steps:
  - user: "how much did i spend at the Bookshop last month"
  - user: "no wait i meant Corner Cafe"
  - user: "yes"
  - action: action_search
  - says: "at Corner Cafe"
  - says: "From 1 February 2031 to 28 February 2031"
- conversation: why a period is needed
  steps:
  - user: "what have I spent at Greengrocer"
  - user: "why does that matter"
  - says: "I add up only the transactions in that period"
  - user: "last month"
  - user: "yes please"
  - action: action_search
  - says: "at Greengrocer"
  - says: "From 1 February 2031 to 28 February 2031"
- conversation: the period before the vendor
  steps:
  - user: "add up my spending"
  - user: "just for january"
  - user: "city transit"
  - user: "yep"
  - action: action_search
  - says: "at City Transit"
  - says: "From 1 January 2031 to 31 January 2031"
- conversation: another period for earnings
  steps:
  - user: "How much did I earn from Payroll last month?"
  - user: "Sorry, could you do last year instead?"
  - user: "Yes, thank you"
  - action: action_search
  - says: "from Payroll"
  - says: "From 1 January 2030 to 31 December 2030"
- conversation: a pause and then every vendor
  steps:
  - user: "i wanna see what i spent"
  - user: "one sec, someones at the door"
  - user: "back. all of them"
  - user: "last month"
  - user: "ok go"
  - action: action_search
  - says: "at all vendors"
  - says: "From 1 February 2031 to 28 February 2031"
