"""The parts of endpoints.yml that concern actions."""

from pydantic import Field, HttpUrl

from sportello.core.record import Record

Scalar = str | int | float


class BasicAuth(Record):
    username: Scalar = Field(description="The user name.")
    password: Scalar = Field("", repr=False, description="The password.")


class ActionEndpoint(Record):
    """`action_endpoint:`"""

    url: HttpUrl | None = Field(
        None, description="The action server's webhook, such as http://localhost:5055/webhook."
    )
    actions_module: str | None = Field(
        None,
        description="The package or module whose actions run in the process. "
        "Without it, `actions` is used when there is no `url`.",
    )
    threads: int = Field(
        64,
        ge=1,
        description="Threads for the actions that run in the process; past them, each action "
        "still gets four of its own. With 1 they share a thread, as on a rasa-sdk server.",
    )
    token: Scalar | None = Field(None, repr=False, description="Sent as a query parameter.")
    token_name: str = Field("token", description="The name of that query parameter.")
    params: dict[str, Scalar] = Field({}, repr=False, description="Further query parameters.")
    headers: dict[str, Scalar] = Field({}, repr=False, description="Further request headers.")
    basic_auth: BasicAuth | None = Field(None, description="`username` and `password`.")
    cafile: str | None = Field(None, description="The certificates that the server's must match.")
    sdk_version: int = Field(
        3, ge=1, description="The major version of the server's rasa-sdk. Only 1 needs saying."
    )
    enable_selective_domain: bool = Field(
        False, description="Accepted for Rasa's sake. The domain is encoded once and always sent."
    )


class ToolSettings(Record):
    """An entry of `tools:`, under the name of the action that a language model may call."""

    description: str = Field(description="Tells the model what the action does, and when.")
    slots: dict[str, str] = Field(
        {}, description="The slots that the model fills before the action runs, each described."
    )


class NominatimSettings(Record):
    """`nominatim:`"""

    url: HttpUrl | None = Field(
        None,
        description="A Nominatim server. There is no default. Before you choose the public one, "
        "read https://operations.osmfoundation.org/policies/nominatim/.",
    )
    user_agent: str = Field("", description="Names your application. By default, Sportello.")
    email: str | None = Field(None, description="Lets the server's operator reach you.")
    countries: tuple[str, ...] = Field((), description="Search only here, as in `[it, ch]`.")
    requests_per_second: float = Field(1, gt=0, description="The rate limit of each process.")
    cache_size: int = Field(1000, ge=0, description="Answers that are remembered.")
    timeout: float = Field(10, gt=0, description="Seconds for a look-up, queueing included.")
