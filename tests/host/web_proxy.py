"""An HTTP proxy on loopback. Whatever it is asked for, it connects to the loopback Discord, and adds the TLS."""

import asyncio
import base64
import ssl
import subprocess
from contextlib import suppress

import yarl

PASSWORD = "hunter2"


def make_certificate(folder):
    file = folder / "discord.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", file.with_suffix(".key")]
    names = ["-subj", "/CN=loopback", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", file], check=True, capture_output=True)
    return file


class WebProxy:
    def __init__(self, discord, folder):
        self.certificate = make_certificate(folder)
        self.tunnels = []
        """The HOST:PORT of each."""
        self._discord_port = yarl.URL(discord.url).port
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(self.certificate, self.certificate.with_suffix(".key"))

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://ann:{PASSWORD}@127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exc_info):
        self._server.close()

    async def _serve(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if base64.b64encode(f"ann:{PASSWORD}".encode()) in head and head.startswith(b"CONNECT "):
                self.tunnels.append(head.split()[1].decode())
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(self._tls)
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._discord_port)
                await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
            else:
                writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
        writer.close()


async def carry(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
