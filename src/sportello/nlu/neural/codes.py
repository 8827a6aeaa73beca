"""Problems with the neural model of intents and entities."""

from sportello.core.errors import Code

NO_SUCH_LAYER = Code("S380", "The encoder has no layer of the number that `encoder_layer` gives.")
NO_TEXT = Code("S381", "There is too little text to train word vectors on.")
