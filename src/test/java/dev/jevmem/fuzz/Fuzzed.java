package dev.jevmem.fuzz;

import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.BeforeTry;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyAttributes;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;
import org.apache.commons.io.FileUtils;

/**
 * Properties with an empty project for each try. They are seeded; {@code -Djevmem.seed} and {@code
 * -Djevmem.tries} vary them.
 */
@AddLifecycleHook(value = Fuzzed.Seeded.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
public abstract class Fuzzed {
  private static final int USUAL_TRIES = 200;

  protected Path root;

  /** A property's own number of tries is its share of the usual number. */
  static final class Seeded implements AroundPropertyHook {
    @Override
    public PropertyExecutionResult aroundProperty(
        PropertyLifecycleContext context, PropertyExecutor property) {
      PropertyAttributes attributes = context.attributes();
      long tries =
          (long) attributes.tries().orElse(USUAL_TRIES)
              * Integer.getInteger("jevmem.tries", USUAL_TRIES);
      attributes.setTries((int) Math.max(1, tries / USUAL_TRIES));
      attributes.setSeed(System.getProperty("jevmem.seed", "1"));
      attributes.setAfterFailure(net.jqwik.api.AfterFailureMode.RANDOM_SEED);
      return property.execute();
    }
  }

  @BeforeTry
  void createProject() throws IOException {
    root = Files.createTempDirectory("fuzz").toRealPath();
  }

  @AfterTry
  void deleteProject() throws IOException {
    FileUtils.deleteDirectory(root.toFile());
  }

  protected Run jevmem(Object... args) {
    return Run.of(Stream.concat(Stream.of("--root", root), Stream.of(args)).toArray());
  }
}
