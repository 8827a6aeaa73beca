import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# As the command does; it matters more with several test processes.
os.environ.setdefault("OMP_NUM_THREADS", "1")
