nlu:
  intents:
    - intent: greeting
      examples: [hello, hi, hi there, good morning, hey]
    - intent: farewell
      examples: [bye, goodbye, see you, have a nice day]
    - intent: opening_hours
      examples:
        - when is the library open?
        - what are your opening hours
        - when does the [central](BRANCH) library open
        - opening hours of the [harbour](BRANCH) branch
        - is the [central](BRANCH) branch open today
        - what time does [harbour](BRANCH) close
    - intent: due_date
      examples:
        - when do I have to return a book
        - how long can I keep a book?
        - if I borrow a book today, when is it due
        - what is the loan period
    - intent: arithmetic
      examples: [what is 12 times 7, calculate 15% of 80, how much is 100 / 8, what is 2 + 2]
