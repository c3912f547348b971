package dev.jevmem.sieve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RecordingsTest {
  @Test
  void noEvidenceIsLost() throws IOException {
    for (Recording recording : Recording.all()) {
      if (recording.name().endsWith(".fail")) {
        assertFalse(recording.evidence().isEmpty(), recording.name());
      }
      assertEquals(List.of(), recording.lostEvidence(), recording.name());
    }
  }

  @Test
  void verboseRunsLoseFourFifthsOfWhatIsNotEvidence() throws IOException {
    for (Recording recording : Recording.all()) {
      double evidence = recording.evidenceShare();
      if (Boolean.getBoolean("sieve.table")) {
        System.out.printf(
            "%s: %d lines, %.0f%% saved, %.0f%% evidence%n",
            recording.name(), recording.lines().size(), 100 * recording.saving(), 100 * evidence);
      }
      if (recording.lines().size() >= 300) {
        assertTrue(recording.saving() >= 0.8 * (1 - evidence), recording.name());
      }
    }
  }

  @Test
  void windowsLineEndsChangeNothing() throws IOException {
    for (Recording recording : Recording.all()) {
      List<String> windows = recording.lines().stream().map(line -> line + "\r").toList();
      assertEquals(
          Sieve.noise(recording.lines(), Set.of()),
          Sieve.noise(windows, Set.of()),
          recording.name());
    }
  }
}
