language: it
repair: true
