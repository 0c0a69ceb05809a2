package faultlens;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * The agent's entry, and all that instrumented code calls. It is on the boot class path, where every class can see it.
 * The rest has a class loader of its own, so that our JaCoCo and ASM never meet the project's.
 */
public final class Agent {
    /** JaCoCo's probes, by the id of their class. */
    public static final Map<Long, boolean[]> PROBES = new ConcurrentHashMap<>();

    /** Hears each of JUnit's events, by its method's name. */
    public static volatile BiConsumer<String, Object[]> listener;

    private Agent() {}

    /** Starts the recorder, with the settings in the folder that holds this jar. */
    public static void premain(String arguments, Instrumentation instrumentation) throws Exception {
        String jar = Agent.class.getResource("Agent.class").getPath();
        Path scratch = Paths.get(URI.create(jar.substring(0, jar.lastIndexOf('!')))).getParent();
        List<String> settings = Files.readAllLines(scratch.resolve("agent.txt"));
        List<URL> classPath = new ArrayList<>();
        for (String entry : settings.subList(2, settings.size())) {
            classPath.add(new File(entry).toURI().toURL());
        }
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        new URLClassLoader(classPath.toArray(new URL[0]), platform)
                .loadClass("faultlens.Recorder")
                .getMethod("install", Instrumentation.class, Path.class, Path.class, long.class)
                .invoke(null, instrumentation, scratch, Paths.get(settings.get(0)), Long.parseLong(settings.get(1)));
    }

    /** Called by each measured class. */
    public static boolean[] probes(long id, int count) {
        return PROBES.computeIfAbsent(id, key -> new boolean[count]);
    }

    /** Called by JUnit. */
    public static void event(String method, Object subject, Object result) {
        listener.accept(method, new Object[] {subject, result});
    }
}
