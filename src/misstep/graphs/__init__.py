"""Each approach as a LangGraph state machine."""
