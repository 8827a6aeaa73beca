"""Problems with starting the server, with requests and with channels."""

from sportello.core.errors import Code

CANNOT_LISTEN = Code("S801", "The address, the port or the TLS files cannot be used.")
OPEN_API = Code("S802", "The API would be open to the network without authentication.")
START_FAILED = Code("S803", "The server or one of its workers could not start.")
OPEN_CHANNEL = Code("S804", "The REST or callback channel is open to the network without a token.")

BAD_REQUEST = Code("S810", "A request has a missing or wrong field, or is not JSON.")
BODY_TOO_LARGE = Code("S811", "A request's body is larger than the limit.")
NOT_AUTHENTICATED = Code("S812", "A request has no valid token or signature.")
NOT_ALLOWED = Code("S813", "A request is for a conversation that belongs to someone else.")
NOT_FOUND = Code("S814", "A route, conversation, session or turn does not exist.")
TURN_FAILED = Code("S815", "A request failed unexpectedly; the server's log has the cause.")
BAD_IDENTITY = Code("S816", "The token that says who is chatting is missing, expired or invalid.")

CHANNEL_NOT_SERVED = Code("S820", "credentials.yml names a channel that Sportello lacks.")
BAD_CHANNEL = Code("S821", "A channel cannot be set up.")
CHANNEL_LIMITED = Code("S822", "A channel works only in part with these settings.")
