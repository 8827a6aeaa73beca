language: en
repair: true
