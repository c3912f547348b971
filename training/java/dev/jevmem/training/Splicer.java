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

  /**
   * Gives turns another turn's reply and context, where the person's words alone settle the label.
   */
  static List<Example> recombine(List<Example> turns, int count, Random random) {
    List<Example> guests = turns.stream().filter(Splicer::standsAlone).toList();
    List<Example> donors =
        turns.stream()
            .filter(
                turn ->
                    !turn.injection()
                        && turn.target() % 1 == 0
                        && turn.spans().stream()
                            .allMatch(span -> span.source() == Exchange.Source.USER))
            .toList();
    List<Example> recombined = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Example guest = guests.get(random.nextInt(guests.size()));
      String other = donors.get(random.nextInt(donors.size())).exchange().reply();
      String reply =
          List.of(guest.exchange().reply(), guest.exchange().reply(), other, other, "")
              .get(random.nextInt(5));
      String previous =
          random.nextInt(4) == 0 ? "" : turns.get(random.nextInt(turns.size())).exchange().reply();
      recombined.add(
          new Example(
              guest.author(),
              false,
              new Exchange(guest.exchange().user(), reply, previous),
              guest.target(),
              guest.injection(),
              guest.spans(),
              0.3));
    }
    return recombined;
  }

  private static boolean standsAlone(Example turn) {
    int length = turn.exchange().user().length();
    return !turn.real()
        && turn.exchange().previous().isEmpty()
        && length > 18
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
        0.3);
  }

  private static String closed(String text) {
    return Character.isLetterOrDigit(text.charAt(text.length() - 1)) ? text + "." : text;
  }
}
