package dev.jevmem.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.agent.Daemon;
import dev.jevmem.agent.DaemonControl;
import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "daemon",
    description = "Show, start or stop the project's warm process. Hooks start it by themselves.")
final class DaemonCommand extends ProjectCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "ACTION",
      description = "status (the default), start, stop, or run to stay in the foreground.")
  String action = "status";

  @Override
  void run() throws IOException, InterruptedException {
    Project project = project();
    ObjectNode stopped = Json.object().put("running", false);
    switch (action) {
      case "status" -> {
        Optional<JsonNode> status = DaemonControl.status(project);
        if (status.isPresent()) {
          running(status.get());
        } else if (DaemonControl.isRunning(project)) {
          print(Json.object().put("running", true), "starting, or not answering");
        } else {
          print(stopped, "not running");
        }
      }
      case "start" -> running(DaemonControl.start(project));
      case "stop" ->
          print(stopped, DaemonControl.stop(project) ? "daemon stopped" : "no daemon running");
      case "run" -> {
        Daemon daemon = new Daemon(project, Jevmem::run);
        CleanStop stop = new CleanStop(daemon::stop, true);
        try (stop) {
          daemon.run();
        }
      }
      default -> throw usage("'" + action + "' is not an action; use status, start, stop or run");
    }
  }

  private void running(JsonNode status) {
    print(
        status,
        "running: pid "
            + status.path("pid")
            + ", since "
            + status.path("since").asText()
            + ", "
            + status.path("served")
            + " hooks served");
  }
}
