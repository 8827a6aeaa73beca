"""Operations: the actions of a knowledge folder, whose names begin with `__`."""
