"""Tables, vacation and chat."""

from .environment import env

OPEN_TABLES_EACH = env.int("OPEN_TABLES_EACH", default=10)
VACATION_DAYS = env.int("VACATION_DAYS", default=30)
CHAT_LENGTH = 300
