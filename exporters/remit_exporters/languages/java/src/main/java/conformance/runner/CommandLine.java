package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The command line. */
public final class CommandLine {
  private static final String USAGE =
      """
      usage: run [BUNDLE] [--cmd COMMAND] [--report FILE] [--profile NAME=VALUE]...
                 [--claim CLAIM]... [--timeout SECONDS] [--digest SHA256] [--strict]\
      """;
  private static final Set<String> OPTIONS =
      Set.of("--cmd", "--report", "--profile", "--claim", "--timeout", "--digest");

  private final Map<String, List<String>> given = new HashMap<>();

  private CommandLine(String[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      String word = arguments[i];
      if (OPTIONS.contains(word)) {
        Invalid.unless(++i < arguments.length, word + " needs a value");
      } else if (!word.equals("--strict")) {
        Invalid.unless(
            !word.startsWith("-") && all("BUNDLE").isEmpty(),
            "unexpected argument " + word + "\n" + USAGE);
        word = "BUNDLE";
      }
      all(word).add(arguments[i]);
    }
  }

  /** Runs and exits. The other parameters are the defaults for BUNDLE and for the subject. */
  public static void main(String[] arguments, Path bundle, String digest, Host host)
      throws InterruptedException {
    // A subject in this process that calls System.exit(0) must not look like a pass.
    Thread guard =
        new Thread(
            () -> {
              System.err.println("the run ended early");
              Runtime.getRuntime().halt(1);
            });
    int status = 2;
    try {
      CommandLine line = new CommandLine(arguments);
      if (line.all("--cmd").isEmpty()) {
        Runtime.getRuntime().addShutdownHook(guard);
      }
      status = line.execute(bundle, digest, host);
    } catch (Invalid | IOException e) {
      System.err.println(Report.inert(e instanceof Invalid ? e.getMessage() : e.toString()));
    }
    Runtime.getRuntime().removeShutdownHook(guard);
    System.exit(status);
  }

  private List<String> all(String option) {
    return given.computeIfAbsent(option, unused -> new ArrayList<>());
  }

  private Optional<String> last(String option) {
    return all(option).stream().reduce((earlier, later) -> later);
  }

  private int execute(Path own, String digest, Host host) throws IOException, InterruptedException {
    String seconds = last("--timeout").orElse("15");
    Invalid.unless(
        seconds.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
            && Double.parseDouble(seconds) > 0,
        "--timeout needs a positive number");
    if (all("BUNDLE").isEmpty()) {
      all("--digest").add(digest);
    }
    Bundle bundle = Bundle.load(last("BUNDLE").map(Path::of).orElse(own), all("--digest"));
    var options =
        new Runner.Options(all("--profile"), all("--claim"), Double.parseDouble(seconds) * 1000);
    Report report = Runner.run(bundle, last("--cmd").map(Host::command).orElse(host), options);
    JsonNode json = report.json();
    if (last("--report").isPresent()) {
      Files.write(Path.of(last("--report").get()), Json.line(json));
    }
    report.tests().stream()
        .filter(test -> test.failure() != null)
        .limit(10)
        .forEach(
            test ->
                System.out.println("FAILED " + Report.inert(test.name()) + "\n" + test.failure()));
    for (String key : List.of("status", "vectors_digest", "result_digest")) {
      System.out.println(key + ": " + json.get(key).asText());
    }
    boolean lenient = all("--strict").isEmpty();
    return report.status().equals("passed") || report.status().equals("partial") && lenient ? 0 : 1;
  }
}
