package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.jevmem.context.Switch;
import java.util.Arrays;

/**
 * A hook's input as it is passed on. The daemon does not share the agent's environment, so {@code
 * !} and the agent's wishes for the switches stand before the JSON.
 */
final class HookRequest {
  static final String COMPACTION = "Compaction";
  private static final String COMPACTION_START = "{\"hook_event_name\":\"" + COMPACTION + "\"";
  private static final int WISHES = Switch.values().length;

  private HookRequest() {}

  static byte[] of(byte[] input) {
    byte[] request =
        Arrays.copyOf(("!" + Switch.wishes()).getBytes(US_ASCII), 1 + WISHES + input.length);
    System.arraycopy(input, 0, request, 1 + WISHES, input.length);
    return request;
  }

  static int inputStart(byte[] request) {
    return request.length > WISHES && request[0] == '!' ? 1 + WISHES : 0;
  }

  static String wishes(byte[] request) {
    return inputStart(request) == 0 ? "-".repeat(WISHES) : new String(request, 1, WISHES, US_ASCII);
  }

  /** The mod puts the event's name first, so that this needs no parser. */
  static boolean isCompaction(byte[] input) {
    int length = Math.min(input.length, COMPACTION_START.length());
    return new String(input, 0, length, US_ASCII).equals(COMPACTION_START);
  }
}
