"""The monitor's routes, a module for each page."""
