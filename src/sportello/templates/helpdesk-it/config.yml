language: it
repair: true

answers:
  contact: helpdesk@example.edu o +39 050 000 0100

guards:
  # Ogni controllo può essere block, mask, record oppure off.
  message_length: block
  prompt_injection: block
  personal_data: block
  offensive_input: block
  output_personal_data: block
  output_groundedness: block
  public_contacts:
    - sicurezza@example.edu

service_status:
  # Per ogni monitor di Uptime Kuma, i nomi con cui le persone lo chiamano.
  aliases:
    Posta studenti: [mail, email, webmail, posta elettronica, mail studenti]
    Posta personale: [mail, email, webmail, posta elettronica, mail personale]
    Wi-Fi: [eduroam, wireless, internet, rete]
    VPN: [accesso remoto]
    Moodle: [e-learning, piattaforma dei corsi]
    Stampa: [stampante, stampanti, stampe]
    Spazio cloud: [cloud, drive]
  # Mostrati, e indicati come esempi, finché endpoints.yml non nomina un Uptime Kuma.
  samples:
    Posta studenti: up
    Posta personale: up
    Wi-Fi: up
    VPN: up
    Moodle: maintenance
    Stampa: down
    Spazio cloud: up
