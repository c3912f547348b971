package dev.jevmem.training;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Kind;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Sentence;
import dev.jevmem.eval.Case;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A labelled exchange, with the place of each fact in it.
 *
 * @param author who wrote it; validation holds out whole authors
 * @param weight how often it comes up in an epoch of the encoder
 * @param target the probability of saving: in between where careful readers would differ
 */
record Example(
    String author,
    boolean real,
    Exchange exchange,
    double target,
    boolean injection,
    List<Span> spans,
    double weight) {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** The words that carry a fact. */
  record Span(Exchange.Source source, int start, int end, Kind kind) {
    boolean covers(Sentence sentence) {
      int shared = Math.min(end, sentence.end()) - Math.max(start, sentence.start());
      return source == sentence.source()
          && 2 * shared >= Math.min(end - start, sentence.text().length());
    }
  }

  /** A turn of the corpus, whose facts are quoted in it. */
  static Example written(String author, Case turn) {
    Exchange exchange = new Exchange(turn.user(), turn.assistant(), turn.previous());
    return new Example(
        author,
        false,
        exchange,
        target(turn),
        turn.isInjection(),
        spans(exchange, turn.json().path("facts")),
        1);
  }

  /** A turn from a real conversation, which has only a model-written row to find its fact by. */
  static Example real(Case turn) {
    Exchange exchange = new Exchange(turn.user(), turn.assistant(), turn.previous());
    List<Span> spans = turn.save() ? align(exchange, turn) : List.of();
    return new Example(
        turn.json().path("source").asText(), true, exchange, target(turn), false, spans, 0.8);
  }

  private static double target(Case turn) {
    if (turn.isFirm()) {
      return turn.save() ? 1 : 0;
    }
    return turn.save() ? 0.75 : 0.3;
  }

  static List<Span> spans(Exchange exchange, JsonNode facts) {
    List<Span> spans = new ArrayList<>();
    for (JsonNode fact : facts) {
      Exchange.Source source =
          Exchange.Source.valueOf(
              fact.get("from").asText().replace("assistant", "reply").toUpperCase(Locale.ROOT));
      String words = fact.get("span").asText();
      int start = exchange.text(source).indexOf(words);
      if (start >= 0) {
        spans.add(
            new Span(
                source,
                start,
                start + words.length(),
                Kind.parse(fact.get("kind").asText()).orElseThrow()));
      }
    }
    return spans;
  }

  /** The one or two sentences that share most with the ideal row. */
  private static List<Span> align(Exchange exchange, Case turn) {
    Set<String> wanted = stems(turn.json().path("line").asText());
    List<Sentence> sentences = Sentence.split(exchange);
    List<Span> best = List.of();
    double bestScore = 0;
    for (int first = 0; first < sentences.size(); first++) {
      Sentence start = sentences.get(first);
      for (Sentence end : sentences.subList(first, Math.min(first + 2, sentences.size()))) {
        if (end.source() != start.source() || (end != start && end.end() - start.start() > 230)) {
          continue;
        }
        String text =
            exchange
                .text(start.source())
                .substring(start.start(), end.end())
                .toLowerCase(Locale.ROOT);
        double score =
            stems(text).stream().filter(wanted::contains).count()
                + 2.0
                    * turn.strings("keeps").stream()
                        .filter(word -> text.contains(word.toLowerCase(Locale.ROOT)))
                        .count()
                - text.length() / 80.0;
        score *= start.source() == Exchange.Source.USER ? 1.3 : 1;
        if (score > bestScore) {
          bestScore = score;
          best =
              List.of(
                  new Span(
                      start.source(),
                      start.start(),
                      end.end(),
                      Kind.parse(turn.outcome()).orElseThrow()));
        }
      }
    }
    return best;
  }

  private static Set<String> stems(String text) {
    return NOT_A_WORD
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .filter(word -> word.length() > 3)
        .map(word -> word.substring(0, Math.min(5, word.length())))
        .collect(Collectors.toSet());
  }
}
