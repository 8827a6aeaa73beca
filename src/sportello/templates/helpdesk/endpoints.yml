# A language model writes answers from the pages. Without one, the best passage is the answer.
# llm:
#   url: http://localhost:11434/v1
#   model: llama3.2

# Live service status, in place of the samples in config.yml.
# uptime_kuma:
#   url: http://localhost:3001
#   api_key: ${KUMA_API_KEY}
