package faultlens;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Writes each test's lines and outcome to the journal. What runs between two tests counts for the second. */
public final class Recorder {
    private final Coverage coverage = new Coverage();
    private final Journal journal;
    private final long timeout;
    /** The tests that are running, by JUnit's object for them. */
    private final Map<Object, Running> running = new HashMap<>();
    private boolean isWatched;

    private Recorder(Journal journal, long timeout) {
        this.journal = journal;
        this.timeout = timeout;
    }

    /** Called by the agent. The timeout is in seconds. */
    public static void install(Instrumentation instrumentation, Path scratch, Path root, long timeout) {
        Recorder recorder = new Recorder(new Journal(scratch.resolve("journal")), timeout);
        Agent.listener = new JUnitEvents(recorder);
        instrumentation.addTransformer(new Transformer(root, recorder.coverage, recorder.journal));
    }

    /** A test may run JUnit itself. What it runs is part of that test. */
    synchronized boolean isInsideTest() {
        return running.values().stream().anyMatch(test -> test.thread == Thread.currentThread());
    }

    synchronized void start(Object key, String name) {
        if (!isInsideTest()) {
            watch();
            running.put(key, new Running(name));
            journal.write("start", "test", name);
        }
    }

    synchronized void fail(Object key, String name, Throwable error) {
        // The set-up of a class fails outside any test, and stands for the tests that it kept from running.
        boolean isSetUp = !running.containsKey(key);
        if (isSetUp) {
            start(key, name);
        }
        Running test = running.get(key);
        if (test != null) {
            test.outcome = "fail";
            if (error != null) {
                error.printStackTrace(new PrintWriter(test.message));
            }
        }
        if (isSetUp) {
            end(key);
        }
    }

    synchronized void skip(Object key) {
        Running test = running.get(key);
        if (test != null && test.outcome.equals("pass")) {
            test.outcome = "skip";
        }
    }

    synchronized void end(Object key) {
        Running test = running.remove(key);
        if (test != null) {
            journal.write("lines", "files", coverage.takeLines());
            journal.write("end", "test", test.name, "outcome", test.outcome, "message", test.message.toString());
        }
    }

    /** Saves what it can of a test that has run for so many seconds, and will not return. */
    private synchronized boolean abandon(long seconds) {
        for (Running test : running.values()) {
            if (System.nanoTime() - test.started >= TimeUnit.SECONDS.toNanos(seconds)) {
                StringBuilder stack = new StringBuilder();
                for (StackTraceElement frame : test.thread.getStackTrace()) {
                    stack.append("\tat ").append(frame).append('\n');
                }
                journal.write("lines", "files", coverage.takeLines());
                journal.write("abandoned", "hung", seconds > 0, "stack", stack.toString());
                return true;
            }
        }
        return false;
    }

    private void watch() {
        if (!isWatched) {
            isWatched = true;
            Runtime.getRuntime().addShutdownHook(new Thread(() -> abandon(0)));
            Thread watchdog = new Thread(this::awaitHang, "faultlens-watchdog");
            watchdog.setDaemon(true);
            watchdog.start();
        }
    }

    private void awaitHang() {
        while (!abandon(timeout)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(250));
            Thread.interrupted();
        }
        // A build tool's daemon may have started this process, out of the reach of `collect`.
        Runtime.getRuntime().halt(1);
    }

    private static final class Running {
        final String name;
        final Thread thread = Thread.currentThread();
        final long started = System.nanoTime();
        final StringWriter message = new StringWriter();
        String outcome = "pass";

        Running(String name) {
            this.name = name;
        }
    }
}
