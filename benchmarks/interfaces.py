"""Time the default graph, with no bank and no model, through each way of calling it.

    python benchmarks/interfaces.py QUESTIONS [--limit 1000]

Each is a whole process, once for one question and once for many, which it asks in turn.
The times are CPU times, of all the processes together.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import MISSTEP, measure, print_row

import misstep
from misstep.formats import read_bank


def python(questions):
    graph = misstep.load_graph("ranked")
    for question in questions:
        misstep.generate(graph, **question)


def tool(questions):
    write = misstep.as_tool()
    for question in questions:
        write.invoke(question)


def mcp(questions):
    from mcp import Client, StdioServerParameters

    async def ask():
        server = StdioServerParameters(command=sys.executable, args=[*MISSTEP, "serve"])
        async with Client(server) as client:
            for question in questions:
                if (await client.call_tool("write_distractors", question)).is_error:
                    sys.exit("The server refused a question.")

    asyncio.run(ask())


WAYS = {"`generate`": python, "LangChain tool": tool, "MCP client and server": mcp}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("questions", type=Path)
    parser.add_argument("--limit", type=int, default=1000)
    parser.add_argument("--way", choices=WAYS, help=argparse.SUPPRESS)
    args = parser.parse_args()
    mcqs = read_bank(args.questions).mcqs[: args.limit]
    if args.way:
        WAYS[args.way]([{"stem": m.question.stem, "key": m.question.key} for m in mcqs])
        return
    file, count = args.questions.resolve(), len(mcqs)
    commands = {way: [Path(__file__).resolve(), file, "--way", way] for way in WAYS}
    commands["`misstep run`, tracked"] = [*MISSTEP, "run", file]
    print_row("Through", "One question", f"{count:,} questions", "Each further one", header=True)
    for way, command in commands.items():
        with TemporaryDirectory() as folder:
            one, many = (
                measure([*command, "--limit", n], Path(folder, str(n))) for n in (1, count)
            )
        each = 1000 * (many.cpu_seconds - one.cpu_seconds) / max(count - 1, 1)
        costs = (f"{cost.cpu_seconds:.1f} s, {cost.peak_mb:.0f} MB" for cost in (one, many))
        print_row(way, *costs, f"{each:.0f} ms")


if __name__ == "__main__":
    main()
