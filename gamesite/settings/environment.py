"""Where settings come from."""

import environ

env = environ.Env()
