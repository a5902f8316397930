package conformance.runner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import conformance.runner.Sheet.Declaration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A Remit runner. It knows no family. It takes the profiles and cases in order, starting subjects
 * as needed. Labels such as these name rules of the specification.
 */
public final class Runner {
  /** Starts a subject, by {@link Link#command} or {@link Link#inProcess}. */
  public interface Host {
    Link start() throws IOException;
  }

  /** {@code profile} has the settings, as NAME=VALUE, that a profile needs to be selected. */
  public record Options(Host host, List<String> profile, List<String> claims, double timeoutMs) {}

  record Decline(String decline) {}

  private final Bundle bundle;
  private final Options options;
  private Link link;
  private int timeouts;

  public Runner(Bundle bundle, Options options) {
    this.bundle = bundle;
    this.options = options;
  }

  /** Runs the bundle. Throws {@link Invalid} only to refuse the options. */
  public Report run() throws InterruptedException {
    options.claims.forEach(
        c -> Invalid.unless(bundle.knows(c), "the claim " + c + " names nothing"));
    List<Bundle.Profile> selected = new ArrayList<>(bundle.data.profiles());
    for (String setting : options.profile) {
      String[] pair = setting.split("=", 2);
      selected.removeIf(one -> pair.length < 2 || !pair[1].equals(one.settings().get(pair[0])));
    }
    Invalid.unless(!selected.isEmpty(), "no profile has those settings");
    Report report = new Report(bundle);
    for (Bundle.Profile profile : selected) {
      try {
        runProfile(profile, report);
      } finally {
        stop();
      }
    }
    return report;
  }

  private void runProfile(Bundle.Profile profile, Report report) throws InterruptedException {
    Optional<Declaration> subject = Optional.empty();
    String failure = null;
    try {
      JsonNode greeting = start(profile);
      if (greeting.has("decline")) {
        report.decline(profile.name(), Binding.<Decline>fromJson(greeting, Decline.class).decline);
        return;
      }
      subject = Optional.of(Binding.fromJson(greeting, Declaration.class));
    } catch (Invalid e) {
      timeouts += e instanceof Invalid.Timeout ? 1 : 0;
      failure = "hello: " + e.getMessage();
    }
    Sheet sheet = new Sheet(bundle, profile.name(), options.claims, subject);
    for (Sheet.Scored scored : sheet.cases.stream().filter(one -> one.last() == 'e').toList()) {
      if (failure != null) {
        scored.note(failure, 0);
        continue;
      }
      try {
        if (link == null) {
          Binding.fromJson(start(profile), Declaration.class);
        }
        new Player(bundle, sheet, scored, link, options.timeoutMs).play();
        timeouts = 0;
      } catch (Invalid e) {
        scored.note(e.getMessage(), 0);
        timeouts = timeouts >= 3 || e instanceof Invalid.Timeout ? timeouts + 1 : 0;
        stop();
      }
    }
    report.add(sheet);
  }

  private JsonNode start(Bundle.Profile profile) throws InterruptedException {
    Invalid.unless(timeouts < 3, "not run, after three timeouts in a row");
    try {
      link = options.host.start();
    } catch (IOException e) {
      throw new Invalid("the subject did not start: " + e.getMessage());
    }
    ObjectNode hello = Json.object("type", "hello", "protocol", 1, "family", bundle.data.family());
    hello.setAll(Json.object("profile", profile.settings(), "claims", options.claims));
    return link.ask(hello, options.timeoutMs, call -> Json.ABSENT);
  }

  private void stop() {
    Optional.ofNullable(link).ifPresent(Link::stop);
    link = null;
  }
}
