package faultlens;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Puts probes into the project's classes, and a call to the agent into the two through which JUnit reports. */
final class Transformer implements ClassFileTransformer {
    private static final String JUNIT_4 = "org/junit/runner/notification/RunNotifier";
    private static final String JUNIT_5 = "org/junit/platform/launcher/core/ExecutionListenerAdapter";
    private static final String EVENTS = "fireTest(Started|Failure|AssumptionFailed|Finished)|execution(Started|Finished)";

    private final Path root;
    private final Coverage coverage;
    private final Journal journal;
    private final Map<String, Boolean> isProjectAt = new ConcurrentHashMap<>();

    Transformer(Path root, Coverage coverage, Journal journal) {
        this.root = root;
        this.coverage = coverage;
        this.journal = journal;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (name == null || redefined != null || source == null || source.getLocation() == null) {
            return null;
        }
        try {
            if (name.equals(JUNIT_4) || name.equals(JUNIT_5)) {
                return withEvents(bytes);
            }
            // Mocks and proxies borrow the origin of the class that they stand for.
            boolean isGenerated = name.contains("$$") || name.contains("$MockitoMock$");
            return !isGenerated && isProject(source.getLocation()) ? coverage.instrument(name, bytes) : null;
        } catch (IOException | RuntimeException error) {
            Throwable cause = error.getCause() == null ? error : error.getCause();
            journal.write("unmeasured", "file", name, "cause", String.valueOf(cause.getMessage()));
            return null;
        }
    }

    /** A folder of classes in the project, or a jar that one of its modules has built. */
    private boolean isProject(URL origin) {
        Boolean known = isProjectAt.get(origin.toString());
        if (known == null) {
            try {
                Path path = Paths.get(origin.toURI()).toRealPath();
                boolean isBuilt = path.getParent().endsWith("target") || path.getParent().endsWith("build/libs");
                known = path.startsWith(root) && (Files.isDirectory(path) || isBuilt);
            } catch (IOException | URISyntaxException | RuntimeException notAFile) {
                known = false;
            }
            isProjectAt.put(origin.toString(), known);
        }
        return known;
    }

    private static byte[] withEvents(byte[] bytes) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor adder = new ClassVisitor(Opcodes.ASM7, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                MethodVisitor method = super.visitMethod(access, name, type, generic, thrown);
                return name.matches(EVENTS) ? new EventCall(method, name) : method;
            }
        };
        new ClassReader(bytes).accept(adder, 0);
        return writer.toByteArray();
    }

    /** Starts a method with a call of {@link Agent#event}. */
    private static final class EventCall extends MethodVisitor {
        private final String name;

        EventCall(MethodVisitor method, String name) {
            super(Opcodes.ASM7, method);
            this.name = name;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitLdcInsn(name);
            visitVarInsn(Opcodes.ALOAD, 1);
            visitVarInsn(Opcodes.ALOAD, name.equals("executionFinished") ? 2 : 1);
            String type = "(Ljava/lang/String;Ljava/lang/Object;Ljava/lang/Object;)V";
            visitMethodInsn(Opcodes.INVOKESTATIC, "faultlens/Agent", "event", type, false);
        }
    }
}
