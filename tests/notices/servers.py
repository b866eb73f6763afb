"""A real SMTP server, and a stand-in for a push service with its browsers, both on loopback."""

import base64
import email
import email.policy
import json
import os
import re
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.processes import free_port


class MailServer:
    """Keeps what it is sent. `refusals` maps an address, "DATA" or "MAIL" to the reply it gets."""

    def __init__(self, **options):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, **options
        )
        self.messages = deque()
        self.refusals = {}
        self.tries = 0

    def __enter__(self):
        self.controller.start()
        return self

    def __exit__(self, *exception):
        self.controller.stop()

    def take(self):
        return [self.messages.popleft() for _ in range(len(self.messages))]

    def subjects(self):
        return [message["Subject"] for message in self.take()]

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.tries += 1
        if "MAIL" not in self.refusals:
            envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" not in self.refusals:
            message = email.message_from_bytes(envelope.content, policy=email.policy.default)
            message.recipients, message.raw = envelope.rcpt_tos, envelope.content
            self.messages.append(message)
        return self.refusals.get("DATA", "250 OK")


def links_in(message):
    return re.findall(r"https?://\S+", message.get_content())


def encode(value):
    return base64.urlsafe_b64encode(value).decode().rstrip("=")


class Subscription:
    """A browser's end of web push: its keys, what reached it, and how its service answers."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {"endpoint": endpoint, "p256dh": encode(point), "auth": encode(self.auth)}
        self.status, self.headers = 201, {}  # With no status, the service hangs up.
        self.requests, self.messages = [], []

    def receive(self, headers, body):
        self.requests.append((headers, body))
        if self.status == 201:
            plain = http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth)
            self.messages.append(json.loads(plain))

    def take(self):
        taken, self.messages = self.messages, []
        return taken

    def titles(self):
        return [message["title"] for message in self.take()]


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), PushHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.subscriptions = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def subscribe(self):
        path = f"/send/{len(self.subscriptions)}"
        self.subscriptions[path] = Subscription(self.url + path)
        return self.subscriptions[path]


class PushHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        subscription = self.server.subscriptions[self.path]
        subscription.receive(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        if subscription.status:
            self.send_response(subscription.status)
            for name, value in {"Content-Length": "0", **subscription.headers}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *arguments):
        pass
