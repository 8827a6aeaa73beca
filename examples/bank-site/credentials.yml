rest: false
webchat:
  sites: ["http://127.0.0.1:*", "http://localhost:*"]
  identity:
    key: ${CHAT_KEY}
    required: true
