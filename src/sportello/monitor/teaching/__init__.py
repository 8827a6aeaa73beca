"""From a message that went wrong to a model that was seen to get it right."""
