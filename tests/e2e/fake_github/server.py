"""HTTP: the control API under /_control, and GitHub everywhere else."""

import json
import sys
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from . import control
from .contract import Breach, Contract
from .gateway import Reply, Request, answer
from .hub import Hub
from .model import Refused


def answer_or_refuse(hub: Hub, request: Request) -> Reply:
    try:
        return answer(hub, request)
    except Refused as refused:
        return Reply.of_json(refused.status, {"message": refused.message})
    except Exception as error:
        reason = str(error) if isinstance(error, Breach) else traceback.format_exc()
        hub.breaches.append(f"{request.method} {request.path}: {reason}")
        return Reply.of_json(422, {"message": reason})


def answer_with_faults(hub: Hub, request: Request) -> Reply:
    fault = hub.faults.meet(request.method, request.path)
    if fault is None:
        with hub.lag.view(request.method, request.path):
            reply = answer_or_refuse(hub, request)
    else:
        if fault.late_ms and request.method != "GET":
            hub.lag.postpone(lambda: answer_or_refuse(hub, request), fault.late_ms / 1000)
        if fault.after_saving:
            answer_or_refuse(hub, request)
        reply = Reply.of_json(fault.status, {"message": fault.message}, fault.headers)
    hub.requests.append(
        {"method": request.method, "path": request.path, "status": reply.status, "time": time.time()}
    )
    return reply


def answer_control(hub: Hub, request: Request) -> Reply:
    name = request.path.rpartition("/")[2]
    try:
        # Draining waits for docent, which must be able to use the API meanwhile.
        result = (
            hub.courier.drain() if name == "drain" else control.perform(hub, name, json.loads(request.body))
        )
        return Reply.of_json(200, result)
    except Exception:
        return Reply(500, traceback.format_exc().encode())


class Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def exchange(self) -> None:
        path, _, query = self.path.partition("?")
        size = int(self.headers.get("Content-Length", 0))
        request = Request(self.command, path, query, self.headers, self.rfile.read(size))
        if len(request.body) < size:
            raise ConnectionResetError
        reply = (answer_control if path.startswith("/_control/") else answer_with_faults)(
            self.server.hub, request
        )
        if reply.status == 0:
            self.close_connection = True
            return
        self.send_response_only(reply.status)
        for header in (*reply.headers.items(), ("Content-Length", str(len(reply.body)))):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(reply.body)

    do_DELETE = do_GET = do_PATCH = do_POST = do_PUT = exchange


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, folder: Path, contract: Path) -> None:
        super().__init__(("127.0.0.1", 0), Connection)
        self.hub = Hub(folder, Contract(contract), f"http://127.0.0.1:{self.server_port}")

    def handle_error(self, request: object, client_address: object) -> None:
        # Tests kill docent in the middle of its requests.
        if not isinstance(sys.exception(), ConnectionError):
            traceback.print_exc()
