# Per un tuo back end, scrivi: rest: {token: "${REST_TOKEN}"}
rest: false

webchat:
  title: Assistenza informatica
  greeting: Ciao! Rispondo in base alle guide, controllo se un servizio funziona e apro ticket.
  suggestions:
    - Come configuro la VPN su Windows?
    - La posta funziona?
    - Apri un ticket
