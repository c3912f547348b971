package dev.jevmem.remote;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Jev's answers to some questions, checked against them. Its SDK checks nothing. */
record Answers(JsonNode json) {
  private static final double SUM_SLACK = 0.06;

  static Answers validated(JsonNode questions, JsonNode answers) throws Unavailable {
    for (Map.Entry<String, JsonNode> question : questions.properties()) {
      if (!isValid(question.getValue(), answers.path(question.getKey()))) {
        throw new Unavailable("its answer to " + question.getKey() + " was missing or malformed");
      }
    }
    return new Answers(answers);
  }

  private static boolean isValid(JsonNode question, JsonNode answer) {
    String type = question.get("type").asText();
    JsonNode criteria = question.path("criteria");
    JsonNode probabilities = answer.path("probabilities");
    if (!answer.path("type").asText(type).equals(type)) {
      return false;
    } else if (type.equals("noul")) {
      return isWithin(answer.path("noul"), 1);
    }
    // Each probability has two decimals, so the sum drifts further with more options.
    boolean distribution =
        probabilities.valueStream().allMatch(p -> isWithin(p, 1))
            && Math.abs(probabilities.valueStream().mapToDouble(JsonNode::asDouble).sum() - 1)
                <= SUM_SLACK + 0.005 * criteria.size();
    String choice = answer.path("choice").asText("");
    return distribution
        && (type.equals("score")
            ? isWithin(answer.path("score"), criteria.size() - 1)
            : (criteria.has(choice) && probabilities.has(choice)));
  }

  private static boolean isWithin(JsonNode number, double most) {
    return number.isNumber() && number.asDouble() >= 0 && number.asDouble() <= most;
  }

  double noul(String id) {
    return json.path(id).path("noul").asDouble();
  }

  /** {@code none} for a question that was not asked. */
  String choice(String id) {
    return json.path(id).path("choice").asText("none");
  }

  double score(String id) {
    return json.path(id).path("score").asDouble();
  }

  double top(String id) {
    return json.path(id)
        .path("probabilities")
        .valueStream()
        .mapToDouble(JsonNode::asDouble)
        .max()
        .orElse(0);
  }

  /**
   * By Jev's formula, from the probabilities, since other servers report confidence differently.
   */
  double confidence(String id, int options) {
    return (options * top(id) - 1) / (options - 1);
  }
}
