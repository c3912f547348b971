package dev.jevmem.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.project.Project;

/** What the MCP tool for set-aside output does. */
record ContextTools(Project project) {
  ObjectNode recall(JsonNode arguments) {
    throw new Failure("this tool is not built yet");
  }
}
