# For a back end of your own, write: rest: {token: "${REST_TOKEN}"}
rest: false

webchat:
  title: IT help desk
  greeting: Hello! I answer from the IT help pages, check whether a service is up, and open tickets.
  suggestions:
    - How do I set up the VPN on Windows?
    - Is mail down?
    - Open a ticket
  translation:
    it:
      title: Assistenza informatica
      greeting: Ciao! Rispondo in base alle guide, controllo se un servizio funziona e apro ticket.
      suggestions:
        - Come configuro la VPN su Windows?
        - La posta funziona?
        - Apri un ticket
