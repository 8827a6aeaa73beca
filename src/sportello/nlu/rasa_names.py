"""The built-in pipeline components of Rasa 1.x to 3.x, by what stands in for them."""

TOKENIZERS = (
    "WhitespaceTokenizer",
    "JiebaTokenizer",
    "MitieTokenizer",
    "SpacyTokenizer",
    "ConveRTTokenizer",
    "LanguageModelTokenizer",
)
SPARSE_FEATURIZERS = (
    "CountVectorsFeaturizer",
    "LexicalSyntacticFeaturizer",
    "NGramFeaturizer",
    "RegexFeaturizer",
)
DENSE_FEATURIZERS = (
    "SpacyNLP",
    "MitieNLP",
    "HFTransformersNLP",
    "SpacyFeaturizer",
    "MitieFeaturizer",
    "ConveRTFeaturizer",
    "LanguageModelFeaturizer",
)
DIET = "DIETClassifier"
CLASSIFIERS = (
    DIET,
    "EmbeddingIntentClassifier",
    "SklearnIntentClassifier",
    "MitieIntentClassifier",
    "LogisticRegressionClassifier",
)
SELECTOR = "ResponseSelector"
SPACY_EXTRACTOR = "SpacyEntityExtractor"
LEARNED_EXTRACTORS = (DIET, "CRFEntityExtractor", "MitieEntityExtractor", SPACY_EXTRACTOR)
VALUE_EXTRACTORS = ("DucklingEntityExtractor", "DucklingHTTPExtractor")
PATTERN_EXTRACTOR = "RegexEntityExtractor"
SYNONYM_MAPPER = "EntitySynonymMapper"
FALLBACK = "FallbackClassifier"

BUILT_IN = frozenset(
    (
        *TOKENIZERS,
        *SPARSE_FEATURIZERS,
        *DENSE_FEATURIZERS,
        *CLASSIFIERS,
        *LEARNED_EXTRACTORS,
        *VALUE_EXTRACTORS,
        SELECTOR,
        PATTERN_EXTRACTOR,
        SYNONYM_MAPPER,
        FALLBACK,
    )
)

_OLD_NAMES = {
    "nlp_spacy": "SpacyNLP",
    "nlp_mitie": "MitieNLP",
    "ner_spacy": SPACY_EXTRACTOR,
    "ner_mitie": "MitieEntityExtractor",
    "ner_crf": "CRFEntityExtractor",
    "ner_duckling_http": "DucklingHTTPExtractor",
    "ner_synonyms": SYNONYM_MAPPER,
    "intent_featurizer_spacy": "SpacyFeaturizer",
    "intent_featurizer_mitie": "MitieFeaturizer",
    "intent_featurizer_ngrams": "NGramFeaturizer",
    "intent_entity_featurizer_regex": "RegexFeaturizer",
    "intent_featurizer_count_vectors": "CountVectorsFeaturizer",
    "tokenizer_mitie": "MitieTokenizer",
    "tokenizer_spacy": "SpacyTokenizer",
    "tokenizer_whitespace": "WhitespaceTokenizer",
    "tokenizer_jieba": "JiebaTokenizer",
    "intent_classifier_sklearn": "SklearnIntentClassifier",
    "intent_classifier_mitie": "MitieIntentClassifier",
    "intent_classifier_keyword": "KeywordIntentClassifier",
    "intent_classifier_tensorflow_embedding": "EmbeddingIntentClassifier",
}


def current_name(name: str) -> str:
    """The class name for a full `rasa.nlu...` path, or for an old name that Rasa 1.x took."""
    return name.rpartition(".")[2] if name.startswith("rasa.") else _OLD_NAMES.get(name, name)
