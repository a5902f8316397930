package conformance.runner;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Where a subject runs: in a process group, or on a thread. Both exchange lines. */
public interface Host {
  int MAX_LINE = 8 << 20;

  /** Ends either stream of lines. */
  byte[] END = {};

  /** Starts a subject that takes lines from one queue and adds to the other. Gives its stop. */
  Runnable start(BlockingQueue<byte[]> input, Consumer<byte[]> output) throws IOException;

  /** Runs a shell command. */
  static Host command(String command) {
    // Java cannot make a process group. Linux has setsid for that, and macOS has Perl.
    List<String> words =
        new ArrayList<>(
            new File("/usr/bin/setsid").canExecute()
                ? List.of("/usr/bin/setsid")
                : List.of("perl", "-e", "setpgrp; exec @ARGV"));
    words.addAll(List.of("/bin/sh", "-c", command));
    return (input, output) -> {
      Process process =
          new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT).start();
      daemon(() -> feed(input, process), () -> {});
      daemon(() -> split(process.getInputStream(), output), () -> output.accept(END));
      Runnable stop = () -> quietly(() -> stop(input, process));
      Thread hook = new Thread(stop);
      Runtime.getRuntime().addShutdownHook(hook);
      return () -> {
        stop.run();
        Runtime.getRuntime().removeShutdownHook(hook);
      };
    };
  }

  /** Runs a subject on a thread, which is left behind if it hangs. */
  static Host inProcess(Supplier<Server.Handler> factory) {
    return (input, output) -> {
      Thread thread =
          daemon(() -> Server.serve(factory.get(), input::take, output), () -> output.accept(END));
      return () -> {
        input.add(END);
        quietly(() -> thread.join(2000));
        thread.interrupt();
      };
    };
  }

  private static void feed(BlockingQueue<byte[]> input, Process process) throws Exception {
    try (var stdin = process.getOutputStream()) {
      for (byte[] line = input.take(); line != END; line = input.take()) {
        stdin.write(line);
        stdin.flush();
      }
    }
  }

  private static void split(InputStream stdout, Consumer<byte[]> output) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    for (int size = 0; size >= 0 && line.size() <= MAX_LINE; size = stdout.read(chunk)) {
      for (int start = 0, end = 0; end < size; end++) {
        if (chunk[end] == '\n' || end == size - 1) {
          line.write(chunk, start, end + 1 - start);
          start = end + 1;
        }
        if (chunk[end] == '\n' || line.size() > MAX_LINE) {
          output.accept(line.toByteArray());
          line.reset();
        }
      }
    }
  }

  /** */
  private static void stop(BlockingQueue<byte[]> input, Process process) throws Exception {
    input.add(END);
    process.waitFor(2, TimeUnit.SECONDS);
    new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + process.pid()).start().waitFor();
  }

  /** Work that may throw anything. */
  interface Task {
    void run() throws Exception;
  }

  /** A subject that has gone shows as the end of its output, so a broken pipe needs no word. */
  private static void quietly(Task task) {
    try {
      task.run();
    } catch (IOException | InterruptedException e) {
      return;
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static Thread daemon(Task task, Runnable last) {
    Thread thread =
        new Thread(
            () -> {
              try {
                quietly(task);
              } finally {
                last.run();
              }
            });
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
