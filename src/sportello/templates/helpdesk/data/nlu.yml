version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hi
      - hello
      - hey
      - hello there
      - good morning
      - good afternoon
      - good evening
      - hi there
      - hey, anyone there?
      - morning!

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - see you
      - see you later
      - that's all for today
      - have a nice day
      - good night
      - I have to go
      - bye for now

  - intent: thank
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - many thanks
      - great, thank you
      - that helped
      - cheers
      - perfect, that worked
      - much appreciated

  - intent: affirm
    examples: |
      - yes
      - yes please
      - yeah
      - yep
      - sure
      - ok
      - okay
      - correct
      - that's right
      - go ahead
      - sounds good

  - intent: deny
    examples: |
      - no
      - nope
      - no thanks
      - not really
      - no, thank you
      - that's wrong
      - not now
      - I don't think so

  - intent: ask_capabilities
    examples: |
      - what can you do?
      - help
      - who are you?
      - are you a bot?
      - how can you help me?
      - what can I ask you?
      - show me the options
      - what is this chat for?
      - what do you know about?
      - am I talking to a robot?

  - intent: ask_question
    examples: |
      - how do I set up the VPN?
      - how can I connect to eduroam?
      - I forgot my password
      - where can I print?
      - how much does a copy cost?
      - how do I get Office?
      - can I borrow a laptop?
      - what are your opening hours?
      - where is the help desk?
      - I lost my card
      - my account is locked
      - I can't log in
      - how do I read mail on my phone?
      - my mailbox is full
      - I got a strange email
      - is MATLAB free for students?
      - is there Wi-Fi for visitors?
      - is it possible to forward my email?
      - how do I submit an assignment on Moodle?
      - my course is missing
      - I deleted a file by mistake
      - how much storage do I have?
      - I have a new phone and need the authenticator
      - my laptop won't connect to the wireless
      - the VPN keeps dropping
      - my microphone doesn't work in meetings
      - I think I have a virus
      - what happens to my account when I leave?
      - do I need the VPN for journals?
      - what is your phone number?
      - when do the labs close?
      - vpn setup
      - wifi password
      - install spss
      - printing prices
      - change password
      - two factor
      - and on a Mac?
      - what about Android?
      - and for staff?
      - how about on Linux?
      - how long does it take?
      - I need access to the shared drive
      - I want to scan a document
      - I need to download some software
      - are you open on Saturday?
      - do you fix broken keyboards?
      - can you repair my own phone?
      - is your office open today?
      - is the computer room open now?
      - how soon do you reply to a ticket?
      - the projector shows no picture
      - instructions for email please

  - intent: ask_status
    examples: |
      - is mail down?
      - is the VPN down?
      - is Moodle up?
      - is the wifi working?
      - is email working right now?
      - is anything down?
      - are there any outages?
      - is there an outage today?
      - service status
      - what's the status of the VPN?
      - status of printing
      - are the printers working?
      - are the printers offline?
      - is eduroam down for everyone or just me?
      - is the network having problems?
      - any known issues with webmail?
      - is Moodle under maintenance?
      - is the cloud back up yet?
      - moodle down?
      - the internet seems to be down
      - check whether the mail server is running
      - are all systems ok?
      - is something wrong with the student portal?
      - is the website offline?
      - is storage available at the moment?
      - has the email gone down again?
      - is printing broken today?
      - vpn status

  - intent: open_ticket
    examples: |
      - open a ticket
      - I want to open a ticket
      - create a ticket
      - new ticket
      - please raise a ticket
      - can you file a ticket for me?
      - I'd like to report a problem
      - report an issue
      - I have a problem
      - something is wrong with my computer
      - I need to log a fault
      - submit a support request
      - make a request to IT
      - that didn't help, open a ticket
      - I need a technician to look at this
      - log an incident
      - how do I open a ticket?
      - I want to report something broken
      - start a support case
      - ticket please
      - can someone come and fix it?
      - open a ticket about my laptop

  - intent: ask_person
    examples: |
      - I want to talk to a person
      - talk to a human
      - can I speak to someone?
      - operator
      - human please
      - get me an agent
      - connect me to the staff
      - I need a real person
      - put me through to support
      - let me chat with a technician
      - transfer me to an operator
      - is there a human I can talk to?

  - intent: out_of_scope
    examples: |
      - what's the weather like?
      - tell me a joke
      - order me a pizza
      - who won the match?
      - what is the capital of France?
      - write my essay
      - what's for lunch in the canteen?
      - book a flight
      - play some music
      - when is my exam?
      - how do I pay my tuition fees?
      - where can I park?
      - what is the meaning of life?
      - recommend a film
      - how do I bake bread?
