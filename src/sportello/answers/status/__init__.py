"""Whether a service is up, according to Uptime Kuma."""
