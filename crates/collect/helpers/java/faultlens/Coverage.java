package faultlens;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.instr.Instrumenter;
import org.objectweb.asm.Opcodes;

/** Measures the project's classes with JaCoCo. */
final class Coverage {
    private final Map<Long, Measured> classes = new ConcurrentHashMap<>();

    /** The class with JaCoCo's probes in it. */
    byte[] instrument(String name, byte[] original) throws IOException {
        Instrumenter instrumenter = new Instrumenter((id, className, count, code) -> {
            classes.putIfAbsent(id, new Measured(id, name, original));
            code.visitLdcInsn(id);
            code.visitLdcInsn(count);
            code.visitMethodInsn(Opcodes.INVOKESTATIC, "faultlens/Agent", "probes", "(JI)[Z", false);
            return 3;
        });
        return instrumenter.instrument(original, name);
    }

    /** The lines that ran since the last call, by source file. */
    Map<String, List<Integer>> takeLines() {
        Map<String, List<Integer>> files = new HashMap<>();
        Agent.PROBES.forEach((id, probes) -> {
            BitSet hit = new BitSet();
            for (int probe = 0; probe < probes.length; probe++) {
                hit.set(probe, probes[probe]);
            }
            if (!hit.isEmpty()) {
                Measured measured = classes.get(id);
                List<Integer> lines = measured.linesOf.computeIfAbsent(hit, key -> measured.analyse(probes.clone()));
                Arrays.fill(probes, false);
                if (!lines.isEmpty()) {
                    files.computeIfAbsent(measured.source, key -> new ArrayList<>()).addAll(lines);
                }
            }
        });
        return files;
    }

    private static final class Measured {
        final long id;
        final String name;
        final byte[] original;
        /** Many tests take the same path through a class, and analysis is slow. */
        final Map<BitSet, List<Integer>> linesOf = new HashMap<>();
        String source;

        Measured(long id, String name, byte[] original) {
            this.id = id;
            this.name = name;
            this.original = original;
        }

        List<Integer> analyse(boolean[] probes) {
            ExecutionDataStore store = new ExecutionDataStore();
            store.put(new ExecutionData(id, name, probes));
            List<Integer> lines = new ArrayList<>();
            try {
                new Analyzer(store, coverage -> addLines(coverage, lines)).analyzeClass(original, name);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
            return lines;
        }

        private void addLines(IClassCoverage coverage, List<Integer> lines) {
            if (coverage.getSourceFileName() == null) {
                return;
            }
            source = name.substring(0, name.lastIndexOf('/') + 1) + coverage.getSourceFileName();
            for (int line = Math.max(1, coverage.getFirstLine()); line <= coverage.getLastLine(); line++) {
                if (coverage.getLine(line).getInstructionCounter().getCoveredCount() > 0) {
                    lines.add(line);
                }
            }
        }
    }
}
