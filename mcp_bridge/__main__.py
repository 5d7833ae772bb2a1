from mcp_bridge.cli import main

main(prog_name="family-relay")
