"""The five routes of Qdrant's REST API that retrieval uses, on loopback.

The real client talks to it, and the client's own local mode does the searching.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from qdrant_client import QdrantClient, models


class QdrantServer(HTTPServer):
    def __init__(self, api_key=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.store, self.api_key, self.uploaded = QdrantClient(":memory:"), api_key, 0
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.login = None
        self.limited = []
        """The Retry-After of each 429 to come."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, name, action, body):
        match action:
            case ["exists"]:
                return {"exists": self.store.collection_exists(name)}
            case []:
                return self.store.create_collection(name, models.CreateCollection(**body).vectors)
            case ["points"]:
                self.uploaded += len(body["points"])
                return self.store.upsert(name, models.PointsList(**body).points).model_dump()
            case ["points", "count"]:
                return self.store.count(name).model_dump()
            case ["points", "query"]:
                asked = models.QueryRequest(**body)
                return self.store.query_points(
                    name, asked.query, query_filter=asked.filter, limit=asked.limit
                ).model_dump()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        _, _, name, *action = self.path.partition("?")[0].split("/")
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, result = 401, None
        given = self.headers.get("api-key"), self.headers.get("Authorization")
        if self.server.limited:
            status = 429
        elif given == (self.server.api_key, self.server.login):
            try:
                status, result = 200, self.server.answer(name, action, body)
            except ValueError:
                status = 409
        self.send_response(status)
        if status == 429 and (wait := self.server.limited.pop(0)):
            self.send_header("Retry-After", wait)
        self.end_headers()
        self.wfile.write(json.dumps({"result": result, "status": "ok", "time": 0}).encode())

    do_PUT = do_POST = do_GET
