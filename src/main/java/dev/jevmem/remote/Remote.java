package dev.jevmem.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.base.Texts;
import dev.jevmem.compose.LineWriter;
import dev.jevmem.decide.Admission;
import dev.jevmem.decide.Decider;
import dev.jevmem.decide.EmbeddedDecider;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Calls;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The remote services of a project. Without consent, each of them is the embedded one under another
 * name.
 */
public final class Remote {
  private static final int SOURCE_CHARS = 8000;
  private static final Map<String, Admission.Verdict> OBJECTIONS =
      Map.of(
          "unsupported",
          Admission.Verdict.UNSUPPORTED,
          "overstated",
          Admission.Verdict.OVERSTATED,
          "temporary",
          Admission.Verdict.TEMPORARY);

  private final Project project;
  private final Config config;
  private final Calls calls;
  private final Consumer<String> warnings;
  private final Consents consents;
  private final Set<String> warned = new HashSet<>();
  private @Nullable Jev jev;

  public Remote(Project project, Config config, Calls calls, Consumer<String> warnings) {
    this.project = project;
    this.config = config;
    this.calls = calls;
    this.warnings = warnings;
    this.consents = new Consents(project);
  }

  public Decider decider(EmbeddedDecider embedded) {
    return new JevDecider(this, config, embedded);
  }

  /** Whether the person has allowed a service to decide. */
  public boolean decides() {
    return consents.allowed(Purpose.DECIDE).isPresent();
  }

  public LineWriter writer() {
    return new LlmWriter(this, new Link(consents, Purpose.WRITE), config, calls);
  }

  /** Judges a line against its source: by Jev if it may decide, else by the encoder. */
  public Admission admit(String source, String candidate) {
    String cleanSource = Scrubber.scrub(source);
    String cleanCandidate = Scrubber.scrub(candidate);
    try {
      Endpoint endpoint = endpoint(Purpose.DECIDE).orElse(null);
      if (endpoint != null) {
        JsonNode state =
            Json.object()
                .put("source", Texts.head(cleanSource, SOURCE_CHARS))
                .put("candidate", cleanCandidate);
        return admission(
            jev().ask(endpoint, "admit", state, Jev.QUESTIONS.get("admission"), jev().deadline()));
      }
    } catch (Unavailable e) {
      warn("Jev did not judge, as " + e.getMessage() + "; the encoder did");
    }
    return Admission.embedded(cleanSource, cleanCandidate, config.number("/embedded/admitMin"));
  }

  /**
   * How likely each passage is to answer a search, if Jev may say. Otherwise the list is empty, and
   * the passages are not asked for. All must have been scrubbed.
   */
  public List<Double> relevance(String query, Supplier<List<String>> passages) {
    try {
      Endpoint endpoint = endpoint(Purpose.HISTORY).orElse(null);
      List<String> texts = endpoint == null ? List.of() : passages.get();
      if (endpoint == null || texts.size() < 2) {
        return List.of();
      }
      ObjectNode state = Json.object().put("search", query);
      ObjectNode questions = Json.object();
      for (int i = 0; i < texts.size(); i++) {
        state.put("passage_" + i, texts.get(i));
        questions
            .putObject("passage_" + i)
            .put("type", "noul")
            .put("instructions", "Does `passage_" + i + "` hold what `search` is looking for?");
      }
      Jev judge = new Jev(new Link(consents, Purpose.HISTORY), config, calls);
      Answers answers = judge.ask(endpoint, "history", state, questions, judge.deadline());
      return questions.propertyStream().map(question -> answers.noul(question.getKey())).toList();
    } catch (Unavailable e) {
      warn("Jev did not rerank, as " + e.getMessage() + "; the order is the local one");
      return List.of();
    }
  }

  /** A sure objection skips. Otherwise any doubt defers. */
  private Admission admission(Answers answers) {
    Admission.Verdict verdict = Admission.Verdict.SUPPORTED;
    double least = 1;
    for (String question : List.of("support", "commitment", "durability")) {
      boolean sure =
          answers.top(question) >= config.number("/jev/admitMin")
              && !answers.choice(question).equals("unclear");
      Admission.Verdict objection = OBJECTIONS.get(answers.choice(question));
      if (sure && objection != null) {
        return new Admission(objection, 1 - answers.top(question), "jev");
      }
      verdict = sure ? verdict : Admission.Verdict.UNCLEAR;
      least = Math.min(least, answers.top(question));
    }
    return new Admission(verdict, least, "jev");
  }

  Jev jev() {
    if (jev == null) {
      jev = new Jev(new Link(consents, Purpose.DECIDE), config, calls);
    }
    return jev;
  }

  /**
   * Empty without consent. Consent for another address than the one now set is a fault to report.
   */
  Optional<Endpoint> endpoint(Purpose purpose) throws Unavailable {
    Optional<String> allowed = consents.allowed(purpose);
    if (allowed.isEmpty()) {
      return Optional.empty();
    }
    try {
      Optional<Endpoint> endpoint = Endpoint.of(purpose, project, config);
      if (!endpoint.map(Endpoint::url).equals(allowed)) {
        throw new Unavailable(
            "the service now set is not the one that was allowed (see `jevmem remote status`)");
      }
      return endpoint;
    } catch (Failure | UncheckedIOException e) {
      throw new Unavailable(Failure.describe(e));
    }
  }

  void warn(String message) {
    if (warned.add(message)) {
      warnings.accept(message);
    }
  }
}
