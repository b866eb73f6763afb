"""Tables, vacation and chat."""

from .environment import number

OPEN_TABLES_EACH = number("GAMESITE_OPEN_TABLES_EACH", 10)
VACATION_DAYS = number("GAMESITE_VACATION_DAYS", 30)
CHAT_LENGTH = 300
