conversations:
  - conversation: A question and a follow-up
    steps:
      - user: How do I set up the VPN on Windows?
      - source: vpn.md
      - user: and on a Mac?
      - says: macOS client

  - conversation: Two services match
    steps:
      - user: is the mail down?
      - says: Which one do you mean
      - user: student email
      - says: Student email is up

  - conversation: A ticket, with a question in the middle
    steps:
      - user: I need to raise a ticket
      - form: ticket_form
      - user: The monitor on my desk flickers
      - response: utter_ask_urgency
      - user: what are the opening hours of the help desk?
      - source: help-desk.md
      - user: high
      - slot: { urgency: high }
      - user: it's student@example.edu
      - slot: { email: student@example.edu }
      - user: "yes"
      - action: action_file_ticket
      - says: I have opened ticket

  - conversation: The pages have no answer
    steps:
      - user: How tall is Mount Everest?
      - says: helpdesk@example.edu
