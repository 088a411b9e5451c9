"""A two-node Ray cluster that listens on, and talks to, loopback alone."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

LOOPBACK_ONLY = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": token_hex(),
    # Otherwise Ray swaps 127.0.0.1 for the address of a socket that it points at 8.8.8.8.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
_NODE = """
import sys
from unittest.mock import patch
from ray._private.node import Node
from ray.cluster_utils import Cluster

# Even with the dashboard and usage statistics off, the head's API server asks three clouds'
# metadata services where it is running. Nothing here needs that process.
patch.object(Node, "start_api_server").start()
cluster = Cluster()
for _ in range(2):
    cluster.add_node(
        num_cpus=1,
        num_gpus=0,
        resources={"TPU": 0},  # Finding one would have Ray ask Google's metadata service.
        node_ip_address="127.0.0.1",
        include_dashboard=False,
        no_monitor=True,
        object_store_memory=80_000_000,
    )
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
"""


@contextmanager
def two_nodes():
    """Yield the cluster's address. A driver needs `LOOPBACK_ONLY` before it imports Ray."""
    with TemporaryDirectory(prefix="ray") as home:  # Short, since it holds Unix sockets.
        # Should an API server start after all, this file keeps it from asking.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with subprocess.Popen(
            [sys.executable, "-c", _NODE],
            env=os.environ | LOOPBACK_ONLY | {"HOME": home, "RAY_TMPDIR": home},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as owner:
            yield owner.stdout.readline().strip()
