"""A club's set-up on loopback: two web processes, workers and beat, on PostgreSQL and Redis."""

import re
import socket
import ssl
import subprocess

from tests.support.environment import ROOT
from tests.support.processes import Process, find_program, free_port, wait_until
from tests.support.sites import Site

# As in compose.yaml.
WORKERS = ("bots", "analysis,mail,sweeps")


class Club(Site):
    """The site itself is the first web process."""

    def __init__(self, folder, postgres, redis, **variables):
        self.postgres, self.redis = postgres, redis
        super().__init__(
            folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, **variables
        )
        self.ports.append(free_port())

    def __enter__(self):
        # All at once, as compose starts them: they must agree on who migrates.
        try:
            self.start(wait=False)
            self.webs = [self, self.spawn("serve", "--port", self.ports[1], wait=False)]
            self.workers = [
                self.spawn("worker", "--queues", queues, "--processes", 1, wait=False)
                for queues in WORKERS
            ]
            self.beat = self.spawn("beat", wait=False)
            for process in self.processes:
                process.wait()
        except BaseException:
            self.close()
            raise
        return self

    @property
    def processes(self):
        return [*self.webs, *self.workers, self.beat]


class Nginx(Process):
    """deploy/nginx.conf, with only its ports and paths changed, and a certificate of its own."""

    def __init__(self, folder, tls_port, web_ports):
        program = find_program("nginx", package="nginx")
        openssl = find_program("openssl", package="openssl")
        folder.mkdir()
        self.plain_port, self.tls_port = free_port(), tls_port
        self.access_log = folder / "access.log"
        certificate = [
            openssl,
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-subj",
            "/CN=test",
        ]
        certificate += ["-addext", "subjectAltName=IP:127.0.0.1"]
        certificate += ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
        subprocess.run(certificate, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

        temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        config = (ROOT / "deploy" / "nginx.conf").read_text()
        for pattern, replacement in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{tls_port}",
            "server web:8000(.*)": "".join(rf"server 127.0.0.1:{port}\1" for port in web_ports),
            "/etc/nginx/tls|/var/log/nginx": str(folder),
            "http {": "http {" + "".join(f"{kind}_temp_path {folder};" for kind in temporary),
        }.items():
            config, found = re.subn(pattern, replacement, config)
            assert found, pattern
        (folder / "nginx.conf").write_text(config)
        command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        command += ["-g", f"daemon off; master_process off; pid {folder}/pid;"]
        super().__init__(command, folder / "log", ready="")

    def wait(self):
        def is_listening():
            assert self.is_running, self.log
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.tls_port)) == 0

        wait_until(is_listening, "nginx to start")
        return self
