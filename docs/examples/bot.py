"""A bot that accepts every challenge: PARLOUR_TOKEN=… python bot.py http://127.0.0.1:8000"""

import json
import os
import random
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

API = sys.argv[1].rstrip("/") + "/api/v1"
HEADERS = {"Authorization": "Bearer " + os.environ["PARLOUR_TOKEN"]}


def choose(match):
    """Your ideas go here. `match["view"]` is all that this seat can see."""
    return random.choice(match["legal_moves"])


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(API + path, data, HEADERS), timeout=60) as reply:
            return json.load(reply)
    except HTTPError as error:
        if error.code not in (404, 409):
            raise
        print(json.load(error)["message"])  # The table was cancelled, or the match moved on.
        return {}


def catch_up():
    for table in call("/me/invitations")["items"]:
        call(f"/matches/{table['id']}/accept", {"word": secrets.token_hex(16)})
    for match in call("/me/waiting")["items"]:
        while match.get("legal_moves"):
            move = {"decision": match["decision"], "move": choose(match)}
            match = call(f"/matches/{match['id']}/moves", move)


while True:
    try:
        with urlopen(Request(API + "/stream", headers=HEADERS), timeout=60) as events:
            for line in events:
                if line.startswith(b"event: player"):  # Also sent once on connecting.
                    catch_up()
    except OSError as error:
        if isinstance(error, HTTPError) and error.code in (401, 403):
            sys.exit(json.load(error)["message"])
        print("Trying again soon:", error)
        time.sleep(int(getattr(error, "headers", {}).get("Retry-After", 5)))
