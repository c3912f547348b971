package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps the lines that hold a term of the task. A term matches from the start of a word or of a
 * part of one, whatever the case and the separators: parse_date is found in testParseDates.
 */
final class Mentions {
  /** A term on this few lines always counts. */
  private static final int FEW = 10;

  private static final double NEARLY_ALL = 0.75;

  /** A node in the trie of terms. */
  private static final class Node {
    String letters = "";
    final List<Node> children = new ArrayList<>();
    final List<Integer> lines = new ArrayList<>();
    boolean term;

    Node child(char letter) {
      if (letters.indexOf(letter) < 0) {
        letters += letter;
        children.add(new Node());
      }
      return children.get(letters.indexOf(letter));
    }
  }

  private Mentions() {}

  static void keep(List<Line> lines, Set<String> terms) {
    if (terms.isEmpty()) {
      return;
    }
    Node root = new Node();
    List<Node> ends = terms.stream().map(term -> add(root, term)).toList();
    int noise = 0;
    for (int at = 0; at < lines.size(); at++) {
      if (lines.get(at).isNoise()) {
        noise++;
        search(root, lines.get(at).text, at);
      }
    }
    // Terms that are nearly everywhere, alone or together, tell nothing: the commonest go first.
    int most = (int) (noise * NEARLY_ALL);
    BitSet kept = linesOf(ends, most);
    for (int limit = most / 2; kept.cardinality() > most && limit > 0; limit /= 2) {
      kept = linesOf(ends, limit);
    }
    kept.stream().forEach(at -> lines.get(at).keep());
  }

  private static Node add(Node root, String term) {
    Node node = root;
    for (int at = 0; at < term.length(); at++) {
      char c = term.charAt(at);
      if (Character.isLetterOrDigit(c)) {
        node = node.child(Character.toLowerCase(c));
      }
    }
    node.term = true;
    return node;
  }

  private static BitSet linesOf(List<Node> terms, int limit) {
    BitSet lines = new BitSet();
    for (Node term : terms) {
      if (term.lines.size() <= Math.max(limit, FEW)) {
        term.lines.forEach(lines::set);
      }
    }
    return lines;
  }

  private static void search(Node root, String text, int line) {
    char before = ' ';
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inWord = c >= 'a' && c <= 'z' && before >= 'a' && before <= 'z';
      if (!inWord && Character.isLetterOrDigit(c)) {
        follow(root, text, at, line);
      }
      before = c;
    }
  }

  private static void follow(Node root, String text, int from, int line) {
    Node node = root;
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Character.isLetterOrDigit(c)) {
        int child = node.letters.indexOf(Character.toLowerCase(c));
        if (child < 0) {
          return;
        }
        node = node.children.get(child);
        if (node.term && (node.lines.isEmpty() || node.lines.get(node.lines.size() - 1) != line)) {
          node.lines.add(line);
        }
      }
    }
  }
}
