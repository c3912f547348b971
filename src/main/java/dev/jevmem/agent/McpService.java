package dev.jevmem.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Installation;
import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The MCP server, on stdio. The tools' names, descriptions and schemas are in {@code tools.json}.
 */
public final class McpService {
  private static final int DEFAULT_LIMIT = 10;

  private final MemoryTools tools;
  private final HistoryTools history;
  private final ContextTools context;

  public McpService(Project project) {
    Searches searches = new Searches(project);
    this.tools = new MemoryTools(project, searches);
    this.history = new HistoryTools(project, searches);
    this.context = new ContextTools(project);
  }

  /** Serves until the client closes its end. */
  public void serve(InputStream in, OutputStream out) throws IOException, InterruptedException {
    McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
    List<SyncToolSpecification> specifications;
    try (InputStream definitions = McpService.class.getResourceAsStream("tools.json")) {
      specifications =
          Stream.of(Json.MAPPER.readValue(definitions, McpSchema.Tool[].class))
              .map(
                  tool ->
                      new SyncToolSpecification(
                          tool,
                          (exchange, request) ->
                              call(
                                  tool.name(),
                                  Json.MAPPER.valueToTree(
                                      Objects.requireNonNullElse(request.arguments(), Map.of())))))
              .toList();
    }
    McpPipe pipe = new McpPipe(in, out);
    McpSyncServer server =
        McpServer.sync(new StdioServerTransportProvider(mapper, pipe.requests(), pipe.answers()))
            .serverInfo("jevmem", Installation.version())
            .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
            .immediateExecution(true)
            .tools(specifications)
            .build();
    pipe.pump();
    server.close();
  }

  private synchronized McpSchema.CallToolResult call(String tool, JsonNode arguments) {
    ObjectNode result;
    try {
      result =
          switch (tool) {
            case "search_memory" ->
                tools.search(
                    arguments.path("query").asText(), arguments.path("limit").asInt(DEFAULT_LIMIT));
            case "add_memory" ->
                tools.add(arguments.path("text").asText(), arguments.path("kind").asText());
            case "audit_memory" -> tools.audit(arguments.path("apply").asBoolean());
            case "history_search" -> history.search(arguments);
            case "history_read" -> history.read(arguments);
            case "context_recall" -> context.recall(arguments);
            default -> tools.list(arguments.path("include_superseded").asBoolean());
          };
    } catch (IOException | RuntimeException e) {
      result = Json.object().put("error", Scrubber.scrub(Failure.describe(e)));
    }
    return McpSchema.CallToolResult.builder()
        .addTextContent(Json.write(result))
        .isError(result.has("error") || result.has("refused"))
        .build();
  }
}
