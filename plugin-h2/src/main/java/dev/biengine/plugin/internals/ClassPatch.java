package dev.biengine.plugin.internals;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;

/** A class from the user's own H2 jar, changed in memory and not yet defined. */
final class ClassPatch {
    private final Class<?> neighbour;
    private final byte[] bytes;

    /**
     * Reads and changes a class without loading it.
     *
     * @param neighbour another class of the same package, whose loader gets the result
     */
    ClassPatch(Class<?> neighbour, String simpleName, UnaryOperator<ClassVisitor> changes) throws IOException {
        this.neighbour = neighbour;
        try (InputStream original = neighbour.getResourceAsStream(simpleName + ".class")) {
            ClassReader reader = new ClassReader(original);
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            reader.accept(changes.apply(writer), 0);
            this.bytes = writer.toByteArray();
        }
    }

    /** Throws a {@link LinkageError} if the original has been loaded. */
    void define() throws IllegalAccessException {
        Members.lookupIn(neighbour).defineClass(bytes);
    }
}
