language: en
additional_languages: [it]
repair: true
