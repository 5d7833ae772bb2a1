"""An MCP server whose every "no" has a stable code and a sentence that can be spoken."""

from typing import Any

import anyio.to_thread
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, Tool
from pydantic import BaseModel, ValidationError

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Refused


def refused(refusal: Refusal) -> CallToolResult:
    answer = Refused(code=refusal.code, sentence=refusal.sentence, **refusal.details)
    return answered(answer, is_error=True)


def answered(result: BaseModel, *, is_error: bool = False) -> CallToolResult:
    return CallToolResult(
        content=[TextContent(type="text", text=result.model_dump_json())],
        structured_content=result.model_dump(mode="json"),
        is_error=is_error,
    )


class RefusingServer(MCPServer[Any]):
    def refuse(self, action: str, refusal: Refusal) -> CallToolResult:
        """Answers a call that never reached its tool. It runs on a worker thread."""
        return refused(refusal)

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.output_schema = _or_refusal(tool.output_schema or {})
        return tools

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            self._check_names(name, arguments)
            return await super().call_tool(name, arguments, context)
        except UnexpectedToolError:
            raise
        except (Refusal, ToolError) as error:
            refusal = error if isinstance(error, Refusal) else _invalid(error)
            action = "A tool call" if refusal.code == "unknown_tool" else name
            return await anyio.to_thread.run_sync(self.refuse, action, refusal)

    def _check_names(self, name: str, arguments: dict[str, Any]) -> None:
        """The SDK would drop a misspelt argument silently, and with it a task's time."""
        schema = self._tool_input_schema(name)
        if schema is None:
            raise Refusal("unknown_tool", "There is no such tool, and none approves or accepts.")
        if unknown := sorted(arguments.keys() - schema["properties"] - {"idempotency_key"}):
            known = ", ".join(schema["properties"]) or "none"
            sentence = f"{name} has no argument {unknown[0][:40]!r}. It takes: {known}."
            raise Refusal("invalid_arguments", sentence)


def _invalid(error: ToolError) -> Refusal:
    if not isinstance(error.__cause__, ValidationError):
        raise error
    problem = error.__cause__.errors()[0]
    field = " ".join(map(str, problem["loc"]))[:60]
    return Refusal("invalid_arguments", f"The {field} is not right. {problem['msg']}.")


def _or_refusal(schema: dict[str, Any]) -> dict[str, Any]:
    """Some clients check a refusal against the output schema too."""
    result = {key: value for key, value in schema.items() if key != "$defs"}
    either = {"type": "object", "anyOf": [result, Refused.model_json_schema()]}
    return either | ({"$defs": schema["$defs"]} if "$defs" in schema else {})
