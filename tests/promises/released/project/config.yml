language: en
encoder: none
repair: true
guards: true
