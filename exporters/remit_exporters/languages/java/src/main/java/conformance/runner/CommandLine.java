package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import conformance.runner.Runner.Host;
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
        boolean first = !word.startsWith("-") && all("BUNDLE").isEmpty();
        Invalid.unless(first, "unexpected argument " + word + "\n" + USAGE);
        word = "BUNDLE";
      }
      all(word).add(arguments[i]);
    }
  }

  /** Runs and exits. The other parameters are the defaults for BUNDLE and for the subject. */
  public static void main(String[] arguments, Path bundle, String digest, Host host)
      throws InterruptedException {
    Thread guard = new Thread(CommandLine::endedEarly);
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

  /** A subject in this process that calls System.exit(0) must not look like a pass. */
  private static void endedEarly() {
    System.err.println("the run ended early");
    Runtime.getRuntime().halt(1);
  }

  private List<String> all(String option) {
    return given.computeIfAbsent(option, unused -> new ArrayList<>());
  }

  private Optional<String> last(String option) {
    return all(option).stream().reduce((earlier, later) -> later);
  }

  private int execute(Path own, String digest, Host host) throws IOException, InterruptedException {
    String seconds = last("--timeout").orElse("15");
    boolean number = seconds.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    double ms = number ? Double.parseDouble(seconds) * 1000 : 0;
    Invalid.unless(ms > 0, "--timeout needs a positive number");
    if (all("BUNDLE").isEmpty()) {
      all("--digest").add(digest);
    }
    Bundle bundle = Bundle.load(last("BUNDLE").map(Path::of).orElse(own), all("--digest"));
    Host chosen = last("--cmd").<Host>map(command -> () -> Link.command(command)).orElse(host);
    var options = new Runner.Options(chosen, all("--profile"), all("--claim"), ms);
    Report report = new Runner(bundle, options).run();
    JsonNode json = report.json();
    if (last("--report").isPresent()) {
      Files.write(Path.of(last("--report").get()), Json.line(json));
    }
    for (var test : report.tests().stream().filter(t -> t.failure() != null).limit(10).toList()) {
      System.out.println("FAILED " + Report.inert(test.name()) + "\n" + test.failure());
    }
    for (String key : List.of("status", "vectors_digest", "result_digest")) {
      System.out.println(key + ": " + json.get(key).asText());
    }
    return report.passes(!all("--strict").isEmpty()) ? 0 : 1;
  }
}
