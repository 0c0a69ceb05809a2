package faultlens;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.StringJoiner;

/** This process's file of events, which are those of src/hooked/journal.rs. */
final class Journal {
    private final Path folder;
    private OutputStream file;

    Journal(Path folder) {
        this.folder = folder;
    }

    /** Writes an event. The fields are names and values by turns. */
    synchronized void write(String event, Object... fields) {
        StringJoiner line = new StringJoiner(",", "{", "}\n").add("\"event\":" + json(event));
        for (int at = 0; at < fields.length; at += 2) {
            line.add(json(fields[at]) + ":" + json(fields[at + 1]));
        }
        try {
            if (file == null) {
                String pid = ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
                // A channel would be closed by a test that leaves its thread interrupted.
                file = new FileOutputStream(folder.resolve(pid + "-" + System.nanoTime()).toFile());
            }
            file.write(line.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Takes text, lists of numbers and maps of those. */
    private static String json(Object value) {
        if (value instanceof Map) {
            StringJoiner entries = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((key, item) -> entries.add(json(key) + ":" + json(item)));
            return entries.toString();
        }
        if (!(value instanceof String)) {
            return value.toString();
        }
        StringBuilder text = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray()) {
            if (c < ' ' || c == '"' || c == '\\') {
                text.append(String.format("\\u%04x", (int) c));
            } else {
                text.append(c);
            }
        }
        return text.append('"').toString();
    }
}
