"""JWTs that the owner's own systems issue, for Rasa's API and for Socket.IO."""

import jwt

from sportello.core.jsontext import JsonObject


def key_fault(key: str, method: str) -> str | None:
    """Why no token could ever be checked with this key."""
    try:
        jwt.get_algorithm_by_name(method).prepare_key(key)
    except NotImplementedError:
        return f'"{method}" is not a JWT algorithm, such as HS256 or RS256.'
    except (jwt.PyJWTError, ValueError):
        return f"The key is not one for {method}."
    return None


def verified_claims(token: str, key: str, method: str) -> JsonObject | None:
    try:
        return jwt.decode(token, key, [method])
    except (jwt.PyJWTError, UnicodeError):
        return None
