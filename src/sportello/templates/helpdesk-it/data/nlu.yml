version: "3.1"

nlu:
  - intent: greet
    examples: |
      - ciao
      - salve
      - buongiorno
      - buonasera
      - buon pomeriggio
      - ehi
      - ciao a tutti
      - c'è nessuno?
      - buondì
      - salve, buongiorno

  - intent: goodbye
    examples: |
      - arrivederci
      - a presto
      - a dopo
      - buona giornata
      - buona serata
      - alla prossima
      - è tutto per oggi
      - devo andare
      - ci vediamo

  - intent: thank
    examples: |
      - grazie
      - grazie mille
      - ti ringrazio
      - molte grazie
      - perfetto, grazie
      - ok grazie
      - ha funzionato
      - gentilissimo
      - ottimo, risolto

  - intent: affirm
    examples: |
      - sì
      - si
      - sì grazie
      - certo
      - va bene
      - ok
      - esatto
      - confermo
      - giusto
      - procedi
      - d'accordo

  - intent: deny
    examples: |
      - no
      - no grazie
      - non proprio
      - direi di no
      - è sbagliato
      - non ora
      - assolutamente no
      - per niente

  - intent: ask_capabilities
    examples: |
      - cosa sai fare?
      - aiuto
      - chi sei?
      - sei un bot?
      - come puoi aiutarmi?
      - cosa posso chiederti?
      - mostrami le opzioni
      - a cosa serve questa chat?
      - che cosa puoi fare per me?
      - sto parlando con un robot?

  - intent: ask_question
    examples: |
      - come configuro la VPN?
      - come mi collego a eduroam?
      - ho dimenticato la password
      - dove posso stampare?
      - quanto costa una fotocopia?
      - come ottengo Office?
      - posso avere un portatile in prestito?
      - quali sono gli orari?
      - dove si trova lo sportello?
      - ho perso la tessera
      - il mio account è bloccato
      - non riesco ad accedere
      - come leggo la posta sul telefono?
      - ho la casella piena
      - ho ricevuto una mail strana
      - MATLAB è gratis per gli studenti?
      - c'è il Wi-Fi per gli ospiti?
      - è possibile inoltrare le email?
      - come consegno un compito su Moodle?
      - non vedo il mio corso
      - ho cancellato un file per sbaglio
      - quanto spazio ho sul cloud?
      - ho cambiato telefono e mi serve l'authenticator
      - il mio portatile non si connette al wireless
      - la VPN si disconnette di continuo
      - il mio microfono non funziona nelle riunioni
      - credo di avere un virus
      - cosa succede all'account dopo la laurea?
      - serve la VPN per le riviste?
      - qual è il vostro numero di telefono?
      - a che ora chiudono i laboratori?
      - configurazione vpn
      - password wifi
      - installare spss
      - prezzi stampa
      - cambio password
      - due fattori
      - e su Mac?
      - e con Android?
      - e per il personale?
      - invece su Linux?
      - quanto tempo ci vuole?
      - devo accedere alla cartella condivisa
      - vorrei scansionare un documento
      - devo scaricare un programma
      - siete aperti il sabato?
      - l'ufficio è aperto oggi?
      - in quanto tempo rispondete a un ticket?
      - il proiettore non si vede
      - istruzioni per la posta
      - come funziona la stampa?
      - come funziona la vpn?
      - come si attiva l'account?
      - dove trovo le slide?
      - vorrei sapere come si usa Zoom

  - intent: ask_status
    examples: |
      - la posta è giù?
      - la VPN è down?
      - Moodle funziona?
      - il wifi funziona?
      - la mail funziona in questo momento?
      - c'è qualcosa che non funziona?
      - ci sono disservizi?
      - c'è un guasto oggi?
      - stato dei servizi
      - qual è lo stato della VPN?
      - stato della stampa
      - le stampanti funzionano?
      - le stampanti sono offline?
      - eduroam non va a nessuno o solo a me?
      - la rete ha problemi?
      - ci sono problemi con la webmail?
      - Moodle è in manutenzione?
      - il cloud è tornato attivo?
      - moodle giù?
      - internet sembra fuori uso
      - controlla se il server di posta è attivo
      - funziona tutto?
      - il portale studenti è raggiungibile?
      - il sito è offline?
      - il cloud è disponibile adesso?
      - la mail è di nuovo fuori servizio?
      - oggi la stampa non funziona?
      - stato vpn
      - moodle va?
      - va la rete oggi?
      - funziona la posta?
      - è caduta la rete?

  - intent: open_ticket
    examples: |
      - apri un ticket
      - voglio aprire un ticket
      - crea un ticket
      - nuovo ticket
      - vorrei aprire una segnalazione
      - puoi aprire un ticket per me?
      - vorrei segnalare un problema
      - segnala un guasto
      - ho un problema
      - ho il computer rotto
      - vorrei fare un reclamo
      - devo fare una segnalazione
      - invia una richiesta di assistenza
      - voglio fare una richiesta al supporto
      - non ha funzionato, apri un ticket
      - serve l'intervento di un tecnico
      - apriamo una pratica
      - come apro un ticket?
      - devo segnalare una cosa rotta
      - richiesta di intervento
      - ticket per favore
      - può venire qualcuno a ripararlo?
      - apri un ticket per il mio portatile

  - intent: ask_person
    examples: |
      - voglio parlare con una persona
      - parlare con un operatore
      - posso parlare con qualcuno?
      - operatore
      - un umano per favore
      - passami un operatore
      - mettimi in contatto con il personale
      - mi serve una persona vera
      - fammi parlare con l'assistenza
      - vorrei chattare con un tecnico
      - trasferiscimi a un addetto
      - c'è un essere umano?

  - intent: out_of_scope
    examples: |
      - che tempo fa?
      - raccontami una barzelletta
      - ordina una pizza
      - chi ha vinto la partita?
      - qual è la capitale della Francia?
      - scrivimi la tesi
      - cosa c'è a mensa?
      - prenota un volo
      - metti un po' di musica
      - quando ho l'esame?
      - come pago le tasse universitarie?
      - dove posso parcheggiare?
      - qual è il senso della vita?
      - consigliami un film
      - come si fa il pane?
