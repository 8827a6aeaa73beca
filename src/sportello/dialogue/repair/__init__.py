"""Conversations that recover by themselves: corrections, interruptions and second thoughts."""
