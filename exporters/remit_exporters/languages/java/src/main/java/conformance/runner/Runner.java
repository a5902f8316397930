package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/**
 * A Remit runner. It knows no family. It takes the profiles and cases in order, starting subjects
 * as needed. Labels such as these name rules of the specification.
 */
public final class Runner {
  /** {@code profile} has the settings, as NAME=VALUE, that a profile needs to be selected. */
  public record Options(List<String> profile, List<String> claims, double timeoutMs) {
    public static final Options DEFAULT = new Options(List.of(), List.of(), 15_000);
  }

  private final Bundle bundle;
  private final Host host;
  private final Options options;
  private final Report report;
  private Link link;
  private int timeouts;

  private Runner(Bundle bundle, Host host, Options options) {
    this.bundle = bundle;
    this.host = host;
    this.options = options;
    report = new Report(bundle);
  }

  /** Runs the bundle. Throws {@link Invalid} only to refuse the options. */
  public static Report run(Bundle bundle, Host host, Options options) throws InterruptedException {
    for (String claim : options.claims) {
      Invalid.unless(Sheet.namesSomething(bundle, claim), "the claim " + claim + " names nothing");
    }
    List<Bundle.Profile> selected = new ArrayList<>(bundle.data.profiles());
    for (String setting : options.profile) {
      String[] pair = setting.split("=", 2);
      selected.removeIf(one -> pair.length < 2 || !pair[1].equals(one.settings().get(pair[0])));
    }
    Invalid.unless(!selected.isEmpty(), "no profile has those settings");
    Runner runner = new Runner(bundle, host, options);
    for (Bundle.Profile profile : selected) {
      try {
        runner.runProfile(profile);
      } finally {
        runner.stop();
      }
    }
    return runner.report;
  }

  private void runProfile(Bundle.Profile profile) throws InterruptedException {
    Sheet sheet;
    try {
      JsonNode greeting = start(profile);
      if (greeting.has("decline")) {
        report.decline(
            profile, Binding.<Link.Decline>fromJson(greeting, Link.Decline.class).decline());
        return;
      }
      sheet =
          new Sheet(
              bundle, profile, options.claims, Binding.fromJson(greeting, Link.Declaration.class));
    } catch (Invalid e) {
      timeouts += e instanceof Invalid.Timeout ? 1 : 0;
      sheet = new Sheet(bundle, profile, options.claims, null);
      sheet.cases.stream()
          .filter(Sheet.Scored::sent)
          .forEach(one -> one.note("hello: " + e.getMessage()));
    }
    for (Sheet.Scored scored : sheet.cases) {
      if (scored.sent() && sheet.subject.isPresent()) {
        runCase(sheet, scored);
      }
    }
    report.add(sheet);
  }

  private void runCase(Sheet sheet, Sheet.Scored scored) throws InterruptedException {
    try {
      if (link == null) {
        Binding.fromJson(start(sheet.profile), Link.Declaration.class);
      }
      new Player(sheet, scored, options.timeoutMs).play(link);
      timeouts = 0;
    } catch (Invalid e) {
      scored.note(e.getMessage());
      timeouts = timeouts >= 3 || e instanceof Invalid.Timeout ? timeouts + 1 : 0;
      stop();
    }
  }

  private JsonNode start(Bundle.Profile profile) throws InterruptedException {
    Invalid.unless(timeouts < 3, "not run, after three timeouts in a row");
    link = new Link(host);
    ObjectNode hello = Json.object("type", "hello", "protocol", 1, "family", bundle.data.family());
    hello.setAll(Json.object("profile", profile.settings(), "claims", options.claims));
    return link.tell(hello, options.timeoutMs);
  }

  private void stop() {
    if (link != null) {
      link.stop();
      link = null;
    }
  }
}
