"""An MCP client that starts `misstep serve` and calls its tool. Other arguments go to the server.

python agents/mcp_client.py "Work out 1/2 + 1/3" 5/6 [--graph cot --llm openai:gpt-6-luna]
"""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


def connect(*options: str) -> Client:
    # A client hands its server almost none of the environment, so pass on what Misstep reads.
    wanted = ("OPENAI_", "MISSTEP_", "HF_", "QDRANT_", "PYTHONPATH")
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "misstep.cli", "serve", *options],
        env={name: value for name, value in os.environ.items() if name.startswith(wanted)},
    )
    return Client(server)


async def ask(stem: str, key: str, *options: str) -> str:
    async with connect(*options) as client:
        result = await client.call_tool("write_distractors", {"stem": stem, "key": key})
    return result.content[0].text


def main(stem: str, key: str, *options: str) -> None:
    print(asyncio.run(ask(stem, key, *options)))


if __name__ == "__main__":
    main(*sys.argv[1:])
