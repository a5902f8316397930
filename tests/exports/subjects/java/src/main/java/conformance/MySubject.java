package conformance;

import java.util.List;

public final class MySubject implements Subject {
  @Override
  public Family.Greeting hello(Family.Profile profile, List<String> claims) {
    return Family.Declaration.of("echo", "1", "all");
  }

  @Override
  public void begin(Family.World world) {}

  @Override
  public Family.Shapes echo(Family.Shapes args, Context context) {
    return context.mirror(args);
  }
}
