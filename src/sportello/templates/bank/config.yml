language: en
# The domain has Italian too. This switches it on, with a larger encoder:
# additional_languages: [it]
repair: true
