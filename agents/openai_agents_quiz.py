"""The quiz writer on the OpenAI Agents SDK (pip install openai-agents).

python agents/openai_agents_quiz.py gpt-6-luna "Three questions on adding fractions"
"""

import asyncio
import sys

from agents import Agent, OpenAIChatCompletionsModel, RunConfig, Runner, function_tool
from openai import AsyncOpenAI

import misstep


async def write_quiz(model: str, request: str) -> str:
    async with AsyncOpenAI() as client:
        agent = Agent(
            name="Quiz writer",
            instructions="Write a maths quiz. Get its wrong options from write_distractors.",
            # Chat Completions, which every compatible server offers.
            model=OpenAIChatCompletionsModel(model, client),
            tools=[function_tool(misstep.as_function(misstep.load_graph("ranked")))],
        )
        # By default the SDK uploads a trace to OpenAI, whichever server the model is on.
        result = await Runner.run(agent, request, run_config=RunConfig(tracing_disabled=True))
    return result.final_output


def main(model: str, request: str) -> None:
    print(asyncio.run(write_quiz(model, request)))


if __name__ == "__main__":
    main(*sys.argv[1:])
