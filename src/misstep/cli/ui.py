"""`misstep ui`: MLflow's pages for the runs."""

import os
import socket
import sys
from typing import Annotated

import typer

from misstep.cli import show
from misstep.core.errors import InputError
from misstep.core.secrets import scrub

_HOST = "127.0.0.1"


def ui(
    port: Annotated[int, typer.Option(metavar="N", min=1, max=65535, help="On 127.0.0.1.")] = 5000,
) -> None:
    """Serve the MLflow UI for the tracked runs, to this machine only."""
    from misstep import tracking

    uri = tracking.tracking_uri()
    if uri.startswith(("http://", "https://")):
        show.say(
            f"The runs are on a server. Open {scrub(uri).rstrip('/')}/{tracking.runs_page()}",
            stderr=False,
        )
        return
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise InputError(f"Port {port}: {error.strerror}. Choose another with --port.") from error
    show.say(f"Open http://{_HOST}:{port}/{tracking.runs_page()}", stderr=False)
    # The URI may hold a password, so it stays off the command line. Job runners are a dozen
    # processes that browsing does not need.
    env = {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false", **os.environ}
    env["MLFLOW_BACKEND_STORE_URI"] = uri
    server = ["server", "--host", _HOST, "--port", str(port), "--workers", "1"]
    quiet = ["--no-serve-artifacts", "--uvicorn-opts", "--log-level warning"]
    os.execve(sys.executable, [sys.executable, "-P", "-m", "mlflow", *server, *quiet], env)
