package gridmark.junit;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Lets {@link Jupiter} list tests without running them. Before JUnit 5.6 it does not compile, and they are run. */
public final class SkipBodies implements InvocationInterceptor {
    public SkipBodies() {}

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        invocation.skip();
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        invocation.skip();
    }

    @Override
    @SuppressWarnings("deprecation") // Its replacement came only in 5.8, and calls this.
    public void interceptDynamicTest(Invocation<Void> invocation, ExtensionContext context) {
        invocation.skip();
    }
}
