package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Shells on one host, through the user's {@code ssh}. Several share each connection. */
public final class Ssh extends Route {
  // By default sshd allows 10 sessions in a connection, and 10 connections that are logging in.
  private static final int SESSIONS = 9;
  private static final int LOGINS = 4;
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final List<String> OPTIONS =
      List.of(
          "-T",
          "-oBatchMode=yes",
          "-oServerAliveInterval=15",
          // What the user has set up for interactive sessions with the host.
          "-oClearAllForwardings=yes",
          "-oRemoteCommand=none");

  // The same, since OpenSSH 8.7. IgnoreUnknown would take the place of the user's own.
  private static final List<String> NEWER_OPTIONS =
      List.of("-oStdinNull=no", "-oSessionType=default", "-oForkAfterAuthentication=no");

  private final String sockets;
  private final Semaphore logins = new Semaphore(LOGINS);
  private final List<Connection> connections = new ArrayList<>();
  private @Nullable List<String> client;
  private @Nullable Boolean usersMaster;

  /** Its first session makes it, so they start one at a time. */
  private static final class Connection {
    final String socket;
    int sessions;

    Connection(String socket) {
      this.socket = socket;
    }
  }

  /**
   * Connects to nothing yet.
   *
   * @param sockets how the paths of this host's control sockets start
   */
  public Ssh(String host, OptionalInt slots, Path sockets) {
    super(host, slots);
    this.sockets = sockets.toString();
  }

  @Override
  Link open(Links links) throws IOException, InterruptedException {
    if (hasUsersMaster(links)) {
      return login(links, "-oControlMaster=no");
    }
    Connection connection = reserve();
    try {
      Link link;
      synchronized (connection) {
        link =
            login(
                links,
                "-oControlMaster=auto",
                "-oControlPersist=no",
                "-oControlPath=" + connection.socket);
      }
      var unused = link.end().thenRun(() -> release(connection));
      return link;
    } catch (IOException e) {
      release(connection);
      throw e;
    }
  }

  private Link login(Links links, String... sharing) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(client(links));
    words.addAll(List.of(sharing));
    // Every login shell understands this much. All else goes to sh, on its standard input.
    words.addAll(List.of("--", name, "exec " + SHELL));
    logins.acquire();
    try {
      // The ssh of a jump host does not inherit BatchMode.
      return links.open(
          words, variables -> variables.put("SSH_ASKPASS_REQUIRE", "never"), PATIENCE);
    } catch (WorkerLost e) {
      String why = String.valueOf(e.getMessage());
      throw why.contains("Host key verification failed")
          ? new WorkerLost(why + " Run `ssh " + name + "` once, to check its key.")
          : e;
    } finally {
      logins.release();
    }
  }

  /** The program, with those of our options that it knows. */
  private synchronized List<String> client(Links links) throws InterruptedException {
    if (client == null) {
      List<String> all = new ArrayList<>(List.of("ssh"));
      all.addAll(OPTIONS);
      all.addAll(NEWER_OPTIONS);
      // With -G it reads its configuration, and connects to nothing.
      client = succeeds(links, all, "-G") ? all : all.subList(0, 1 + OPTIONS.size());
    }
    return client;
  }

  /** A connection that the user holds open may be the only way in without a prompt. */
  private synchronized boolean hasUsersMaster(Links links) throws InterruptedException {
    if (usersMaster == null) {
      usersMaster = succeeds(links, client(links), "-Ocheck");
    }
    return usersMaster;
  }

  private boolean succeeds(Links links, List<String> program, String option)
      throws InterruptedException {
    List<String> words = new ArrayList<>(program);
    words.addAll(List.of(option, "--", name));
    return links.ask(words).isPresent();
  }

  private synchronized Connection reserve() {
    if (connections.stream().allMatch(known -> known.sessions >= SESSIONS)) {
      connections.add(new Connection(sockets + "-" + connections.size()));
    }
    Connection connection =
        connections.stream().filter(known -> known.sessions < SESSIONS).findFirst().orElseThrow();
    connection.sessions++;
    return connection;
  }

  private synchronized void release(Connection connection) {
    connection.sessions--;
  }
}
