"""Forms: asking for slots, checking the answers and confirming them."""
