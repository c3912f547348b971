package dev.jevmem.cli;

import dev.jevmem.agent.McpService;
import dev.jevmem.base.UserFolders;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "mcp", description = "Serve the memory to an agent over MCP, on stdio.")
final class McpCommand extends ProjectCommand {
  @Override
  void run() throws IOException, InterruptedException {
    root = root == null ? UserFolders.fromEnvironment("JEVMEM_ROOT").orElse(null) : root;
    new McpService(project()).serve(System.in, System.out);
  }
}
