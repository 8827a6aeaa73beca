language: en
# Without the next line, and the files named *-it.yml, it is English only, with much smaller models.
additional_languages: [it]
repair: true

answers:
  contact: helpdesk@example.edu, +1 202 555 0100

guards:
  # Each guard can be block, mask, record or off.
  message_length: block
  prompt_injection: block
  personal_data: block
  offensive_input: block
  output_personal_data: block
  output_groundedness: block
  public_contacts:
    - security@example.edu

service_status:
  # For each monitor in Uptime Kuma, what people call it.
  aliases:
    Student email: [mail, email, webmail, outlook, student mail, posta, posta studenti]
    Staff email: [mail, email, webmail, outlook, staff mail, posta, posta personale]
    Wi-Fi: [eduroam, wireless, internet, network, rete]
    VPN: [remote access, accesso remoto]
    Moodle: [e-learning, course site, learning platform]
    Printing: [print, printer, printers, stampa, stampante, stampanti]
    Cloud storage: [cloud, drive, files]
  # Shown, and labelled as samples, until endpoints.yml names an Uptime Kuma.
  samples:
    Student email: up
    Staff email: up
    Wi-Fi: up
    VPN: up
    Moodle: maintenance
    Printing: down
    Cloud storage: up
