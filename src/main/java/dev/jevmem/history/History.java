package dev.jevmem.history;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Texts;
import dev.jevmem.encoder.Topics;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.remote.Remote;
import dev.jevmem.state.Calls;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import dev.jevmem.state.State;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a project's exchanges, by their words and their topic together. One thread uses it at a
 * time.
 */
public final class History implements AutoCloseable {
  private static final int CANDIDATES = 120;
  // Reading a turn costs more than scoring it, so only the leaders are checked letter for letter.
  private static final int READ = 30;
  private static final int READ_FOR_LITERALS = 100;
  private static final double WORD_WEIGHT = 0.18;
  private static final double EXACT_WEIGHT = 0.4;
  // A turn that shares no word with the query must come this close, in a script that the model
  // reads.
  private static final double LEAST_SIMILARITY = 0.3;
  private static final double LEAST_READABILITY = 0.5;
  // Stands in for the similarity of a turn that is not embedded yet.
  private static final double UNKNOWN = 0.33;
  private static final int RERANKED = 12;
  private static final int PASSAGE_CHARS = 700;

  private final Project project;
  private final Config config;
  private final State state;
  private final Database database;
  private final Vectors vectors;
  private final Reversals reversals;

  private record Nearest(float @Nullable [] topic, List<Long> turns) {}

  private record Candidate(long seq, double score, boolean sharesAWord) {}

  public History(Project project, Config config) throws IOException {
    this.project = project;
    this.config = config;
    this.state = State.openIfThere(project);
    this.database = state.database();
    this.vectors = new Vectors(database);
    this.reversals = new Reversals(new MemoryFile(project, config), database);
  }

  public Index index() {
    return new Index(database);
  }

  /** The best exchanges first. {@code warnings} hears if Jev was allowed to rerank, and did not. */
  public List<Found> search(String text, Instant since, int most, Consumer<String> warnings)
      throws IOException {
    // An observer that is at work indexes its turns itself, and a search must not wait for it.
    database.unlessBusy(index()::readWords);
    Query query = Query.of(text);
    List<Candidate> ranked =
        candidates(query, since, Math.max(most, CANDIDATES)).stream()
            .sorted(
                Comparator.comparingDouble(Candidate::score)
                    .thenComparingLong(Candidate::seq)
                    .reversed())
            .toList();
    // The same whatever the limit, so that the pages of a search fit together.
    int leaders = query.literals().isEmpty() ? READ : READ_FOR_LITERALS;
    List<Found> best = new ArrayList<>();
    for (Candidate scored : ranked.subList(0, Math.min(ranked.size(), Math.max(leaders, most)))) {
      for (Said said :
          database.list(Said.SELECT + "WHERE seq = ? AND " + Said.SPOKEN, Said::read, scored.seq)) {
        if (!scored.sharesAWord && Query.readability(said.text()) < LEAST_READABILITY) {
          continue;
        }
        double exactness = best.size() < leaders ? query.exactness(said.text()) : 0;
        best.add(
            new Found(said, 1 - Math.exp(-1.5 * (scored.score + EXACT_WEIGHT * exactness)), query));
      }
    }
    best.sort(Comparator.comparingDouble(Found::score).reversed());
    return reranked(query, best, warnings).stream().limit(most).toList();
  }

  private List<Candidate> candidates(Query query, Instant since, int most) {
    boolean byTopic = vectors.readNewSketches() && !query.words().isEmpty();
    // The other core works on the topic meanwhile. It needs no database.
    ForkJoinTask<Nearest> nearest =
        ForkJoinTask.adapt(
                () -> {
                  float[] topic = byTopic ? Topics.shared().ofQuery(query.text()) : null;
                  return new Nearest(
                      topic, topic == null ? List.of() : vectors.near(topic, since, most));
                })
            .fork();
    WordSearch search = new WordSearch(database, query);
    Set<Long> turns = new HashSet<>(search.best(since, most));
    turns.addAll(nearest.join().turns);
    float[] topic = nearest.join().topic;
    Map<Long, Double> words = search.scores(turns);
    double trust = Query.readability(query.text());
    List<Candidate> scored = new ArrayList<>();
    for (long seq : turns) {
      double similarity = topic == null ? UNKNOWN : vectors.similarity(topic, seq).orElse(UNKNOWN);
      if (words.containsKey(seq) || trust * similarity > LEAST_SIMILARITY) {
        double score = trust * Math.max(0, similarity) + WORD_WEIGHT * words.getOrDefault(seq, 0.0);
        scored.add(new Candidate(seq, score, words.containsKey(seq)));
      }
    }
    return scored;
  }

  /** With consent, Jev orders the leaders. It sees only the passages that matched. */
  private List<Found> reranked(Query query, List<Found> best, Consumer<String> warnings) {
    List<Found> leaders = best.subList(0, Math.min(best.size(), RERANKED));
    List<Double> answers =
        new Remote(project, config, new Calls(database), warnings)
            .relevance(
                query.text(),
                () ->
                    leaders.stream()
                        .map(found -> found.excerpt(found.said().text(), PASSAGE_CHARS, "", ""))
                        .toList());
    if (answers.isEmpty()) {
      return best;
    }
    return IntStream.range(0, best.size())
        .mapToObj(
            i ->
                new Found(
                    best.get(i).said(),
                    0.2 * best.get(i).score() + 0.8 * (i < answers.size() ? answers.get(i) : 0),
                    query))
        .sorted(Comparator.comparingDouble(Found::score).reversed())
        .toList();
  }

  public Said find(String id) {
    Journal.Entry entry =
        Said.lookUp(id, database)
            .orElseThrow(
                () ->
                    new Failure(
                        "no turn has the id "
                            + Texts.head(RowFormat.oneLine(id), 40)
                            + "; a history search shows the ids"));
    if (entry.offRecord()) {
      throw new Failure(
          "turn "
              + entry.turn().id()
              + " was off the record or has been purged; none of it is stored");
    }
    return database
        .first(Said.SELECT + "WHERE id = ?", Said::read, entry.turn().id())
        .orElseThrow();
  }

  /** The exchange just before this one in its conversation. */
  public Optional<Said> before(Said said) {
    return neighbour(said, "< (?, ?) ORDER BY ts DESC, seq DESC");
  }

  public Optional<Said> after(Said said) {
    return neighbour(said, "> (?, ?) ORDER BY ts, seq");
  }

  private Optional<Said> neighbour(Said said, String side) {
    return database.first(
        Said.SELECT + "WHERE thread = ? AND " + Said.SPOKEN + " AND (ts, seq) " + side + " LIMIT 1",
        Said::read,
        said.turn().origin().thread(),
        said.turn().ts(),
        said.seq());
  }

  public List<Reversal> reversals(Said said) throws IOException {
    return reversals.of(said);
  }

  @Override
  public void close() {
    state.close();
  }
}
