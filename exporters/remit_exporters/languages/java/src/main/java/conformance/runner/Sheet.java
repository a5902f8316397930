package conformance.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One profile's claims and outcomes (S-1 to S-6). A check that is to be run starts as an error. */
final class Sheet {
  /** In the order of precedence of S-7. */
  enum Outcome {
    FAIL,
    ERROR,
    UNMAPPED,
    NOT_RUN,
    PASS,
    NOT_CLAIMED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A case, and the assertion and outcome of each check. The protocol check is last. */
  record Scored(
      Bundle.Case source,
      boolean sent,
      List<String> charges,
      Outcome[] outcomes,
      List<ObjectNode> findings) {
    ObjectNode note(String message) {
      findings.add(Json.object("case", source.id(), "message", message));
      return findings.get(findings.size() - 1);
    }
  }

  final Bundle bundle;
  final Bundle.Profile profile;

  /** Empty if the first hello failed. */
  final Optional<Link.Declaration> subject;

  final List<String> claims = new ArrayList<>();
  final Map<String, String> standings = new HashMap<>(Map.of("protocol", "claimed"));
  final List<Scored> cases;
  long steps;

  Sheet(Bundle bundle, Bundle.Profile profile, List<String> user, Link.Declaration declaration) {
    this.bundle = bundle;
    this.profile = profile;
    subject = Optional.ofNullable(declaration);
    if (user.stream().allMatch(claim -> claim.startsWith("-"))) {
      claims.addAll(subject.map(Link.Declaration::claims).orElse(List.of("all")));
    }
    claims.addAll(user);
    bundle.assertions.forEach((id, assertion) -> standings.put(id, standing(assertion)));
    cases =
        bundle.data.cases().stream()
            .filter(one -> one.profiles().contains(profile.name()))
            .map(this::plan)
            .toList();
  }

  static boolean namesSomething(Bundle bundle, String claim) {
    return claim.contains("=")
        ? bundle.data.axes().containsKey(claim.split("=", 2)[0])
        : claim.equals("all") || bundle.declares(claim.replaceFirst("^-", ""));
  }

  private String standing(Bundle.Assertion assertion) {
    if (assertion.given().isPresent()) {
      boolean applies = assertion.given().get().entrySet().stream().allMatch(this::holds);
      return !applies
          ? "not_claimed"
          : claims.contains("-" + assertion.id()) ? "waived" : "claimed";
    }
    String axis = assertion.axis().orElse(assertion.id());
    List<String> policies =
        claims.stream()
            .filter(claim -> assertion.axis().isPresent() && claim.startsWith(axis + "="))
            .map(claim -> claim.split("=", 2)[1])
            .toList();
    if (claims.contains("-" + assertion.id()) || claims.contains("-" + axis)) {
      return "not_claimed";
    } else if (!policies.isEmpty()) {
      return bundle.data.axes().get(axis).containsAll(policies) ? "claimed" : "unmapped";
    }
    return Stream.of("all", assertion.id(), axis).anyMatch(claims::contains)
        ? "claimed"
        : "not_claimed";
  }

  private boolean holds(Map.Entry<String, String> given) {
    List<String> found =
        bundle.data.assertions().stream()
            .filter(one -> one.given().isEmpty())
            .filter(one -> List.of(one.id(), one.axis().orElse(one.id())).contains(given.getKey()))
            .map(this::standing)
            .toList();
    return Stream.of("unmapped", "claimed")
        .filter(found::contains)
        .findFirst()
        .orElse("not_claimed")
        .equals(given.getValue());
  }

  private Scored plan(Bundle.Case one) {
    boolean live = one.about().stream().map(standings::get).anyMatch("claimed"::equals);
    Map<String, String> lacks = subject.flatMap(Link.Declaration::lacks).orElse(Map.of());
    boolean sent = live && one.needs().orElse(List.of()).stream().noneMatch(lacks::containsKey);
    List<String> charges = new ArrayList<>();
    bundle.steps(one).forEach(step -> bundle.checks(step).forEach(c -> charges.add(c.assertion())));
    charges.add("protocol");
    Outcome unsent = live ? Outcome.NOT_RUN : Outcome.NOT_CLAIMED;
    Function<String, Outcome> first =
        id ->
            switch (standings.get(id)) {
              case "claimed" -> sent ? Outcome.ERROR : unsent;
              case "waived" -> unsent;
              case "unmapped" -> Outcome.UNMAPPED;
              default -> Outcome.NOT_CLAIMED;
            };
    return new Scored(
        one, sent, charges, charges.stream().map(first).toArray(Outcome[]::new), new ArrayList<>());
  }
}
