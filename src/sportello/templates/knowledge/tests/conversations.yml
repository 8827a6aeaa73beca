conversations:
  - conversation: the branch is asked for
    steps:
      - user: when are you open?
      - response: which_branch
      - user: the harbour one
      - response: harbour_hours
      - user: goodbye
      - response: goodbye

  - conversation: operations
    steps:
      - user: how long can I keep a book?
      - says: 28 days
      - user: what is 6 times 7
      - says: "42"
