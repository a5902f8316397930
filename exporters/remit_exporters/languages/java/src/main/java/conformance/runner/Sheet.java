package conformance.runner;

import com.fasterxml.jackson.databind.node.ObjectNode;
import conformance.runner.Bundle.Assertion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One profile's claims and outcomes (S-1 to S-6). A check that is to be run starts as an error. */
final class Sheet {
  record Declaration(
      String name,
      String version,
      List<String> claims,
      Optional<Map<String, String>> lacks,
      Optional<Map<String, Optional<String>>> reasons,
      Optional<ObjectNode> details) {}

  /** A case, and the assertion and outcome letter of each check. The protocol check is last. */
  record Scored(
      Bundle.Case source, List<String> charges, char[] letters, List<ObjectNode> findings) {
    char last() {
      return letters[letters.length - 1];
    }

    ObjectNode note(String message, int step) {
      ObjectNode finding = Json.object("case", source.id(), "message", message);
      findings.add(finding);
      return step > 0 ? finding.put("step", step) : finding;
    }
  }

  final Bundle bundle;
  final String name;
  final Optional<Declaration> subject;
  final List<String> claims = new ArrayList<>();
  final Map<String, String> standings = new HashMap<>(Map.of("protocol", "claimed"));
  final List<Scored> cases;
  long steps;

  /** There is no subject if the first hello failed. */
  Sheet(Bundle bundle, String name, List<String> user, Optional<Declaration> subject) {
    this.bundle = bundle;
    this.name = name;
    this.subject = subject;
    if (user.stream().allMatch(claim -> claim.startsWith("-"))) {
      claims.addAll(subject.map(Declaration::claims).orElse(List.of("all")));
    }
    claims.addAll(user);
    bundle.assertions.forEach((id, assertion) -> standings.put(id, standing(assertion)));
    var own = bundle.data.cases().stream().filter(one -> one.profiles().contains(name));
    cases = own.map(this::plan).toList();
  }

  private String standing(Assertion assertion) {
    boolean disclaimed = claims.contains("-" + assertion.id());
    if (assertion.given().isPresent()) {
      var given = assertion.given().get().entrySet().stream();
      boolean applies = given.allMatch(one -> standing(one.getKey()).equals(one.getValue()));
      return !applies ? "not_claimed" : disclaimed ? "waived" : "claimed";
    }
    String axis = assertion.axis().orElse(assertion.id());
    var own = claims.stream().filter(c -> assertion.axis().isPresent() && c.startsWith(axis + "="));
    List<String> policies = own.map(claim -> claim.split("=", 2)[1]).toList();
    if (disclaimed || claims.contains("-" + axis)) {
      return "not_claimed";
    } else if (!policies.isEmpty()) {
      return bundle.data.axes().get(axis).containsAll(policies) ? "claimed" : "unmapped";
    }
    boolean claimed = Stream.of("all", assertion.id(), axis).anyMatch(claims::contains);
    return claimed ? "claimed" : "not_claimed";
  }

  /** The standing of an axis or an ordinary assertion. */
  private String standing(String key) {
    var ordinary = bundle.data.assertions().stream().filter(one -> one.given().isEmpty());
    var named = ordinary.filter(one -> one.id().equals(key) || one.axis().equals(Optional.of(key)));
    List<String> all = named.map(this::standing).toList();
    return Stream.of("unmapped", "claimed").filter(all::contains).findFirst().orElse("not_claimed");
  }

  private Scored plan(Bundle.Case one) {
    boolean live = one.about().stream().map(standings::get).anyMatch("claimed"::equals);
    Map<String, String> lacks = subject.flatMap(Declaration::lacks).orElse(Map.of());
    boolean sent = live && one.needs().orElse(List.of()).stream().noneMatch(lacks::containsKey);
    List<String> charges = new ArrayList<>();
    bundle.steps(one).forEach(step -> bundle.checks(step).forEach(c -> charges.add(c.assertion())));
    charges.add("protocol");
    char unsent = live ? 'r' : 'c';
    var first = Map.of("claimed", sent ? 'e' : unsent, "waived", unsent, "unmapped", 'u');
    char[] letters = new char[charges.size()];
    for (int i = 0; i < letters.length; i++) {
      letters[i] = first.getOrDefault(standings.get(charges.get(i)), 'c');
    }
    return new Scored(one, charges, letters, new ArrayList<>());
  }
}
