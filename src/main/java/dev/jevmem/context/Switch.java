package dev.jevmem.context;

import dev.jevmem.project.Config;
import java.util.List;
import java.util.Locale;

/**
 * One of the three hooks that shorten the context. The hook client loads this, so it stays small.
 */
public enum Switch {
  SIEVE,
  DEDUPE,
  COMPACT;

  /** Its key under {@code context} in the config. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String variable() {
    return "JEVMEM_" + name();
  }

  /** What this process's variables ask for, a letter for each switch: 1, 0, or - for nothing. */
  public static String wishes() {
    StringBuilder wishes = new StringBuilder();
    for (Switch each : values()) {
      String value = System.getenv(each.variable());
      wishes.append(
          switch (value == null ? "" : value.strip().toLowerCase(Locale.ROOT)) {
            case "1", "on", "true", "yes" -> '1';
            case "0", "off", "false", "no" -> '0';
            default -> '-';
          });
    }
    return wishes.toString();
  }

  public boolean isOn(Config config, String wishes) {
    char wish = wishes.charAt(List.of(values()).indexOf(this));
    return wish == '-' ? config.flag("/context/" + key()) : wish == '1';
  }
}
