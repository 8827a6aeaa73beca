# Un modello linguistico scrive le risposte a partire dalle pagine. Senza, la risposta è il brano migliore.
# llm:
#   url: http://localhost:11434/v1
#   model: llama3.2

# Lo stato reale dei servizi, al posto degli esempi di config.yml.
# uptime_kuma:
#   url: http://localhost:3001
#   api_key: ${KUMA_API_KEY}
