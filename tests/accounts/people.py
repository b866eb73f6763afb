"""Doing what a person does at the door."""

import re
import time

from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client, RequestFactory

from games.players import actions
from games.players.models import Player

PASSWORD = "fifteen two and a pair"


def make(name, **fields):
    return Player.objects.create_user(name, password=PASSWORD, **fields)


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def sign_up(client, name, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields
    return client.post("/accounts/signup/", data)


def log_in(client, login, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": login, "password": password}, **extra)


def who(client):
    """The player whom this client is logged in as, or None."""
    player = get_user(client)
    return player if player.is_authenticated else None


def visit(**meta):
    request = RequestFactory().post("/", **meta)
    request.session = SessionStore()
    request.user = get_user(request)
    return request


def new_guest(client):
    guest = actions.start_guest(visit())
    client.force_login(guest)
    return guest


def link_in(message):
    return re.search(r"https?://\S+", message.body)[0]


def with_second_factor(player):
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(player, secret)
    return secret


def code_for(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
