//! Lets Claude drive Firefox: the command line, the MCP server and the bridge.

fn main() {}
