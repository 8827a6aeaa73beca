# Model-written and model-labelled, without sight of the reader.
# For src/sportello/templates/bank.
now: 2031-03-10T10:00
conversations:
- conversation: a plain transfer
  steps:
  - user: "hiya need to send a bit of money to someone"
  - user: "carla pls"
  - user: "just 35"
  - slot: {payee: Carla, amount: 35}
  - user: "yes please"
  - action: action_transfer
  - says: "$35.00 to Carla"
- conversation: everything in the request
  steps:
  - user: "can you send dev $82.50 for the concert tickets"
  - slot: {payee: Dev, amount: 82.5}
  - user: "yup"
  - action: action_transfer
  - says: "$82.50 to Dev"
- conversation: slips and an amount in words
  steps:
  - user: "wanna make a trasnfer"
  - user: "its for emma"
  - user: "a hundred and twenty"
  - slot: {payee: Emma, amount: 120}
  - user: "go ahead"
  - action: action_transfer
  - says: "$120.00 to Emma"
- conversation: one payee ruled out
  steps:
  - user: "i need to send 65 dollars"
  - user: "not ben this time, anna"
  - slot: {payee: Anna, amount: 65}
  - user: "correct"
  - action: action_transfer
  - says: "$65.00 to Anna"
- conversation: a new amount at the read-back
  steps:
  - user: "transfer 40 to ben pls"
  - user: "oh hang on he got the taxi too, so 55"
  - slot: {payee: Ben, amount: 55}
  - user: "thats it, send"
  - action: action_transfer
  - says: "$55.00 to Ben"
- conversation: a yes with a but
  steps:
  - user: "send carla 90 bucks"
  - user: "yes but 95 not 90"
  - slot: {payee: Carla, amount: 95}
  - user: "yes"
  - action: action_transfer
  - says: "$95.00 to Carla"
- conversation: the balance before the amount
  steps:
  - user: "id like to transfer some money to dev"
  - user: "hmm how much have i actually got in the account"
  - action: action_balance
  - user: "ok 300 then"
  - slot: {payee: Dev, amount: 300}
  - user: "yeah"
  - action: action_transfer
  - says: "$300.00 to Dev"
- conversation: the fee at the read-back
  steps:
  - user: "250 to emma please"
  - user: "ok and do u guys take a cut on this?"
  - response: utter_fees
  - user: "great then do it"
  - action: action_transfer
  - says: "$250.00 to Emma"
- conversation: a payee who is not on the list
  steps:
  - user: "i want to send money to someone"
  - user: "gareth"
  - user: "oh. who have i got saved then"
  - action: action_payees
  - user: "ok send it to ben, he can pass it on"
  - user: "48"
  - slot: {payee: Ben, amount: 48}
  - user: "yes"
  - action: action_transfer
  - says: "$48.00 to Ben"
- conversation: paid in cash after all
  steps:
  - user: "send 70 dollars to anna for me"
  - user: "ah forget it she says shes fine with cash"
  - response: utter_cancelled
  - form: null
- conversation: a wait for the bill
  steps:
  - user: "i gotta pay emma back for dinner"
  - user: "gimme a sec, looking for the receipt"
  - response: utter_take_your_time
  - user: "right its 37.80"
  - slot: {payee: Emma, amount: 37.8}
  - user: "yes thanks"
  - action: action_transfer
  - says: "$37.80 to Emma"
- conversation: back to the payee
  steps:
  - user: "make a transfer to dev"
  - user: "oops can we go back a step"
  - user: "carla"
  - user: "22 dollars"
  - slot: {payee: Carla, amount: 22}
  - user: "sure"
  - action: action_transfer
  - says: "$22.00 to Carla"
- conversation: a bare no and then the change
  steps:
  - user: "please wire $150 to ben"
  - user: "nope"
  - user: "the person, its meant to go to dev"
  - slot: {payee: Dev, amount: 150}
  - user: "yes thats right"
  - action: action_transfer
  - says: "$150.00 to Dev"
- conversation: numbers that are not the amount
  steps:
  - user: "hi, my sister anna turns 30 today and i want to send her some money"
  - user: "lets say 75"
  - slot: {payee: Anna, amount: 75}
  - user: "yes pls"
  - action: action_transfer
  - says: "$75.00 to Anna"
- conversation: a balance and a transfer at once
  steps:
  - user: "tell me my balance and then send 45 to carla"
  - action: action_balance
  - slot: {payee: Carla, amount: 45}
  - user: "confirm"
  - action: action_transfer
  - says: "$45.00 to Carla"
- conversation: a second transfer after the first
  steps:
  - user: "send ben 18 dollars"
  - user: "ya"
  - action: action_transfer
  - says: "$18.00 to Ben"
  - user: "thx. now send 26 to emma too"
  - slot: {payee: Emma, amount: 26}
  - user: "ya"
  - action: action_transfer
  - says: "$26.00 to Emma"
- conversation: not yet
  steps:
  - user: "transfer 1,200 dollars to dev"
  - user: "dont send it yet im just checking with him"
  - user: "ok he says thats the right amount, send it"
  - action: action_transfer
  - says: "$1,200.00 to Dev"
- conversation: a plain card payment
  steps:
  - user: "hello i have a credit card bill to pay"
  - user: "rewards"
  - user: "140"
  - user: "this friday"
  - slot: {card: Rewards, amount: 140, date: "2031-03-14"}
  - user: "yes"
  - action: action_pay_card
  - says: "$140.00 towards your Rewards card on 14 March 2031"
- conversation: a card payment in one line
  steps:
  - user: "pls put 200 on my travel card on march 20"
  - slot: {card: Travel, amount: 200, date: "2031-03-20"}
  - user: "looks good"
  - action: action_pay_card
  - says: "$200.00 towards your Travel card on 20 March 2031"
- conversation: a tight month
  steps:
  - user: "need to pay my everyday card"
  - user: "bit skint this month so only the minimum"
  - user: "tmrw"
  - slot: {card: Everyday, amount: minimum, date: "2031-03-11"}
  - user: "ok"
  - action: action_pay_card
  - says: "$25.00 towards your Everyday card on 11 March 2031"
- conversation: the last card and the whole lot
  steps:
  - user: "can i make a payment on one of my cards"
  - user: "the last one"
  - user: "clear the whole thing"
  - user: "on the 17th"
  - slot: {card: Rewards, amount: full balance, date: "2031-03-17"}
  - user: "yes do it"
  - action: action_pay_card
  - says: "towards your Rewards card on 17 March 2031"
- conversation: why the day is needed
  steps:
  - user: "pay 85 off my rewards card"
  - user: "why do u need a date for that"
  - response: utter_explain_date
  - user: "ah ok. wednesday then"
  - slot: {card: Rewards, amount: 85, date: "2031-03-12"}
  - user: "yep"
  - action: action_pay_card
  - says: "$85.00 towards your Rewards card on 12 March 2031"
- conversation: a later day after pay day
  steps:
  - user: "pay $110 to my travel card tomorow"
  - user: "hmm i dont get paid til the 24th, do it on the 25th"
  - slot: {card: Travel, amount: 110, date: "2031-03-25"}
  - user: "perfect"
  - action: action_pay_card
  - says: "$110.00 towards your Travel card on 25 March 2031"
- conversation: the wrong card noticed late
  steps:
  - user: "i want to pay my travle card"
  - user: "160 dollars"
  - user: "sorry wrong card, its the everyday one i need to pay"
  - user: "thursday"
  - slot: {card: Everyday, amount: 160, date: "2031-03-13"}
  - user: "yes"
  - action: action_pay_card
  - says: "$160.00 towards your Everyday card on 13 March 2031"
- conversation: what is owed comes first
  steps:
  - user: "credit card payment please"
  - user: "travel"
  - user: "remind me how much i owe on the travel card?"
  - action: action_balance
  - user: "ouch. ok 175, on 21 march"
  - slot: {card: Travel, amount: 175, date: "2031-03-21"}
  - user: "go for it"
  - action: action_pay_card
  - says: "$175.00 towards your Travel card on 21 March 2031"
- conversation: a card payment dropped for a transfer
  steps:
  - user: "id like to pay my rewards card"
  - user: "actually scrap that, just send 50 to dev instead"
  - slot: {payee: Dev, amount: 50}
  - user: "yes"
  - action: action_transfer
  - says: "$50.00 to Dev"
- conversation: a transfer and a card payment at once
  steps:
  - user: "two things, send anna 32 dollars and then i want to pay my everyday card"
  - user: "yes"
  - action: action_transfer
  - says: "$32.00 to Anna"
  - user: "90"
  - user: "saturday"
  - slot: {card: Everyday, amount: 90, date: "2031-03-15"}
  - user: "yes"
  - action: action_pay_card
  - says: "$90.00 towards your Everyday card on 15 March 2031"
- conversation: an urgent transfer in a card payment
  steps:
  - user: "i need to pay off some of my travel card"
  - user: "oh wait before that can u send carla 24 dollars, shes waiting at the till"
  - user: "yes"
  - action: action_transfer
  - says: "$24.00 to Carla"
  - response: utter_ask_resume
  - user: "yeah back to the card"
  - user: "130"
  - user: "18 march"
  - slot: {card: Travel, amount: 130, date: "2031-03-18"}
  - user: "yes"
  - action: action_pay_card
  - says: "$130.00 towards your Travel card on 18 March 2031"
- conversation: a card payment left for another day
  steps:
  - user: "want to pay my creditcard"
  - user: "everyday"
  - user: "you know what ill do this another day"
  - response: utter_cancelled
  - form: null
- conversation: the coffee habit
  steps:
  - user: "how much did i blow at corner cafe last month lol"
  - slot: {search: spending, vendor: Corner Cafe}
  - user: "yes"
  - action: action_search
  - says: ["From 1 February 2031 to 28 February 2031 you spent", "at Corner Cafe"]
- conversation: spending one answer at a time
  steps:
  - user: "can i see what ive been spending"
  - user: "the greengrocers"
  - user: "january"
  - slot: {search: spending, vendor: Greengrocer}
  - user: "yes pls"
  - action: action_search
  - says: ["From 1 January 2031 to 31 January 2031 you spent", "at Greengrocer"]
- conversation: earnings for the tax return
  steps:
  - user: "doing my taxes, need to know how much i earned from marketplace"
  - user: "all of last year"
  - slot: {search: earnings, vendor: Marketplace}
  - user: "yeah"
  - action: action_search
  - says: ["From 1 January 2030 to 31 December 2030 you earned", "from Marketplace"]
- conversation: no shop in particular
  steps:
  - user: "i want to check what i spent in february"
  - user: "no particular shop, all of them together"
  - slot: {search: spending, vendor: All vendors}
  - user: "ok go"
  - action: action_search
  - says: ["From 1 February 2031 to 28 February 2031 you spent", "at all vendors"]
- conversation: another shop at the read-back
  steps:
  - user: "what did i spend at the bookshop in january"
  - user: "no sorry not the bookshop, city transit"
  - slot: {search: spending, vendor: City Transit}
  - user: "yep"
  - action: action_search
  - says: ["From 1 January 2031 to 31 January 2031 you spent", "at City Transit"]
- conversation: another month at the read-back
  steps:
  - user: "how much came in from payroll in february"
  - user: "wait i meant january"
  - slot: {search: earnings, vendor: Payroll}
  - user: "yes"
  - action: action_search
  - says: ["From 1 January 2031 to 31 January 2031 you earned", "from Payroll"]
- conversation: a person is wanted
  steps:
  - user: "i need to send some money to my landlord"
  - user: "this isnt working for me, can i just talk to an actual human"
  - action: action_handoff
