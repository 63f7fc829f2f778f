"""The proxies of deploy/, run on loopback in front of a server. Only their addresses and folders change."""

import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.support.programs import need
from tests.support.waiting import wait_for

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
# What a distribution's nginx.conf puts around a site, with every file in the test's own folder.
AROUND_NGINX_SITE = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
http {{
    access_log access.log; gzip on; gzip_types *;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    {site}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


@dataclass
class Proxy:
    folder: Path
    port: int
    plain_port: int
    authority: Path | None = None

    @property
    def url(self):
        return f"https://localhost:{self.port}"

    @property
    def plain_url(self):
        return f"http://localhost:{self.plain_port}"

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    @contextmanager
    def before(self, server):
        """Runs the proxy, from when the server answers through it."""
        command, env = self.configure(server)

        def answers():
            assert process.poll() is None, self.logs
            with suppress(httpx.ConnectError, FileNotFoundError, ssl.SSLError):
                return httpx.get(
                    f"{self.url}/healthz", verify=self.trust, trust_env=False, timeout=90
                ).is_success
            return False

        with (
            (self.folder / "output.log").open("w") as output,
            subprocess.Popen(command, env=env, stdout=output, stderr=output) as process,
        ):
            try:
                wait_for(answers)
                yield
            finally:
                process.kill()


class Caddy(Proxy):
    def configure(self, server):
        caddy, home = need("caddy"), str(self.folder)
        env = {"HOME": home, "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        # Caddy's own authority signs for localhost, so nothing leaves the machine.
        site = {
            "KILLBIQUE_DOMAIN": f"localhost:{self.port}",
            "KILLBIQUE_UPSTREAM": f"127.0.0.1:{server.port}",
        }
        adapt = [caddy, "adapt", "--config", DEPLOY / "Caddyfile"]
        config = json.loads(subprocess.run(adapt, env=env | site, check=True, capture_output=True).stdout)
        config["admin"] = {"disabled": True}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        config["apps"]["http"]["http_port"] = self.plain_port
        config["apps"]["http"]["servers"]["srv0"]["listen"] = [f"127.0.0.1:{self.port}"]
        (self.folder / "caddy.json").write_text(json.dumps(config))
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        return [caddy, "run", "--config", self.folder / "caddy.json"], env


class Nginx(Proxy):
    def configure(self, server):
        nginx, site = need("nginx"), (DEPLOY / "nginx.conf").read_text()
        for shipped, here in [
            ("listen 443 ", f"listen 127.0.0.1:{self.port} "),
            ("listen [::]:443 ", f"listen [::1]:{self.port} "),
            ("listen 80;", f"listen 127.0.0.1:{self.plain_port};"),
            ("listen [::]:80;", f"listen [::1]:{self.plain_port};"),
            ("127.0.0.1:8000", f"127.0.0.1:{server.port}"),
            ("/etc/letsencrypt/live/play.example.org", str(self.folder)),
            ("/var/log/nginx", str(self.folder)),
        ]:
            assert shipped in site
            site = site.replace(shipped, here)
        site = site if has_ipv6() else re.sub(r"listen \[::1.*", "", site)
        (self.folder / "nginx.conf").write_text(AROUND_NGINX_SITE.format(site=site))
        request = (
            "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
        )
        subprocess.run([need("openssl"), *request.split()], cwd=self.folder, check=True, capture_output=True)
        self.authority = self.folder / "fullchain.pem"
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"], os.environ


def settings_of_the_service():
    """The settings that the shipped systemd unit gives the server."""
    return dict(
        re.findall(r"^Environment=(\w+)=(.*)$", (DEPLOY / "killbique.service").read_text(), re.MULTILINE)
    )
