"""A company's proxy: it wants a password, and ends TLS itself with a certificate of its own.

Every tunnel leads to one port on loopback, whatever it was asked for.
"""

import asyncio
import base64
import ssl
import sys
from pathlib import Path

FOLDER, PORT, GITHUB_PORT = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
PASSWORD = base64.b64encode(b"docent:p@ss")
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
TLS.load_cert_chain(FOLDER / "certificate.pem", FOLDER / "key.pem")


async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    while data := await source.read(65536):
        if PASSWORD in data:
            print("the password went through the tunnel", flush=True)
        sink.write(data)
    sink.close()


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    if PASSWORD not in await reader.readuntil(b"\r\n\r\n"):
        writer.write(b"HTTP/1.1 407 Who are you\r\nProxy-Authenticate: Basic realm=gate\r\n")
        writer.write(b"Content-Length: 0\r\nConnection: close\r\n\r\n")
        writer.close()
        return
    writer.write(b"HTTP/1.1 200 Connected\r\n\r\n")
    await writer.start_tls(TLS)
    replies, requests = await asyncio.open_connection("127.0.0.1", GITHUB_PORT)
    await asyncio.gather(copy(reader, requests), copy(replies, writer), return_exceptions=True)


async def main() -> None:
    server = await asyncio.start_server(serve, "127.0.0.1", PORT)
    print("listening", flush=True)
    await server.serve_forever()


asyncio.run(main())
