"""Tables, vacation and chat."""

from .environment import number

OPEN_TABLES_EACH = number("OPEN_TABLES_EACH", 10)
VACATION_DAYS = number("VACATION_DAYS", 30)
CHAT_LENGTH = 300
