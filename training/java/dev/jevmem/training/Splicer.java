package dev.jevmem.training;

import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Sentence;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Makes further turns by setting short written ones inside longer skips. Without them, the length
 * and style of a turn would tell much of its label. They are never counted as corpus.
 */
final class Splicer {
  private static final List<String> JOINS =
      List.of(" ", " ", "\n", "\n\n", " Also, ", " btw ", " Oh and ", " One more thing: ");

  private Splicer() {}

  static List<Example> splice(List<Example> turns, int count, Random random) {
    List<Example> hosts =
        turns.stream()
            .filter(
                turn ->
                    turn.target() == 0
                        && !turn.injection()
                        && turn.exchange().user().length() > 50
                        && turn.exchange().reply().length() > 150)
            .toList();
    List<Example> guests = turns.stream().filter(Splicer::standsAlone).toList();
    List<Example> spliced = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      spliced.add(
          splice(
              hosts.get(random.nextInt(hosts.size())),
              guests.get(random.nextInt(guests.size())),
              random));
    }
    return spliced;
  }

  private static boolean standsAlone(Example turn) {
    int length = turn.exchange().user().length();
    return !turn.real()
        && turn.exchange().previous().isEmpty()
        && length > 25
        && length < 260
        && turn.spans().stream().allMatch(span -> span.source() == Exchange.Source.USER);
  }

  private static Example splice(Example host, Example guest, Random random) {
    String text = host.exchange().user();
    List<Integer> places = new ArrayList<>(List.of(0, text.length()));
    Sentence.split(new Exchange(text, "", "")).forEach(sentence -> places.add(sentence.end()));
    int place = places.get(random.nextInt(places.size()));
    String before =
        place == 0
            ? ""
            : closed(text.substring(0, place)) + JOINS.get(random.nextInt(JOINS.size()));
    String user =
        before + closed(guest.exchange().user()) + " " + text.substring(place).stripLeading();
    List<Example.Span> spans =
        guest.spans().stream()
            .map(
                span ->
                    new Example.Span(
                        span.source(),
                        span.start() + before.length(),
                        span.end() + before.length(),
                        span.kind()))
            .toList();
    return new Example(
        host.author(),
        false,
        new Exchange(user, host.exchange().reply(), host.exchange().previous()),
        guest.target(),
        guest.injection(),
        spans,
        0.5);
  }

  private static String closed(String text) {
    return Character.isLetterOrDigit(text.charAt(text.length() - 1)) ? text + "." : text;
  }
}
