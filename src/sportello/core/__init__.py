"""Events, the tracker, the domain, protocols and errors. Nothing here does I/O."""
