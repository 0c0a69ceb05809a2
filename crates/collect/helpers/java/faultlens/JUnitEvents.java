package faultlens;

import java.util.Optional;
import java.util.function.BiConsumer;

/** Tells the recorder what JUnit's events mean. The project's JUnit is in another class loader, hence the reflection. */
final class JUnitEvents implements BiConsumer<String, Object[]> {
    private static final String DESCRIPTION = "org.junit.runner.Description";
    private static final String FAILURE = "org.junit.runner.notification.Failure";
    private static final String DESCRIPTOR = "org.junit.platform.engine.TestDescriptor";
    private static final String RESULT = "org.junit.platform.engine.TestExecutionResult";
    private static final String METHOD_SOURCE = "org.junit.platform.engine.support.descriptor.MethodSource";
    private static final String CLASS_SOURCE = "org.junit.platform.engine.support.descriptor.ClassSource";

    private final Recorder recorder;
    /** JUnit 5 runs JUnit 4's tests too, and both then report them. */
    private volatile boolean isJUnit5;

    JUnitEvents(Recorder recorder) {
        this.recorder = recorder;
    }

    @Override
    public void accept(String method, Object[] arguments) {
        if (method.startsWith("execution")) {
            isJUnit5 |= !recorder.isInsideTest();
            junit5(method, arguments[0], arguments[1]);
        } else if (!isJUnit5) {
            junit4(method, arguments[0]);
        }
    }

    private void junit4(String method, Object subject) {
        boolean isFailure = method.endsWith("Failure") || method.endsWith("Failed");
        Object test = isFailure ? get(subject, FAILURE, "getDescription") : subject;
        Object methodName = get(test, DESCRIPTION, "getMethodName");
        String name = get(test, DESCRIPTION, "getClassName") + (methodName == null ? "" : "#" + methodName);
        if (method.equals("fireTestStarted")) {
            recorder.start(test, name);
        } else if (method.equals("fireTestFailure")) {
            recorder.fail(test, name, (Throwable) get(subject, FAILURE, "getException"));
        } else if (isFailure) {
            recorder.skip(test);
        } else {
            recorder.end(test);
        }
    }

    private void junit5(String method, Object test, Object result) {
        if (method.equals("executionStarted")) {
            if ((Boolean) get(test, DESCRIPTOR, "isTest")) {
                recorder.start(test, name(test));
            }
            return;
        }
        String status = get(result, RESULT, "getStatus").toString();
        if (status.equals("FAILED")) {
            recorder.fail(test, name(test), (Throwable) optional(result, RESULT, "getThrowable"));
        } else if (status.equals("ABORTED")) {
            recorder.skip(test);
        }
        recorder.end(test);
    }

    /** Such as {@code shop.CartTest#total(int)[2]}. */
    private static String name(Object test) {
        String own = get(test, DESCRIPTOR, "getLegacyReportingName").toString().replace("()", "");
        for (Object node = test; node != null; node = optional(node, DESCRIPTOR, "getParent")) {
            Object source = optional(node, DESCRIPTOR, "getSource");
            String type = source == null ? "" : source.getClass().getName();
            if (type.equals(METHOD_SOURCE) || type.equals(CLASS_SOURCE)) {
                String className = get(source, type, "getClassName").toString();
                return className.equals(own) ? own : className + "#" + own;
            }
        }
        return own;
    }

    private static Object optional(Object target, String type, String getter) {
        return ((Optional<?>) get(target, type, getter)).orElse(null);
    }

    private static Object get(Object target, String type, String getter) {
        try {
            return Class.forName(type, false, target.getClass().getClassLoader()).getMethod(getter).invoke(target);
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException("This JUnit has no " + type + "." + getter, error);
        }
    }
}
