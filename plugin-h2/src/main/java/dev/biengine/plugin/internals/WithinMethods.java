package dev.biengine.plugin.internals;

import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Keeps changes to some methods of a large class, so that ASM copies the others without decoding them. */
final class WithinMethods extends ClassVisitor {
    private final ClassVisitor writer;
    private final Set<String> methods;

    WithinMethods(ClassVisitor writer, Set<String> methods, UnaryOperator<ClassVisitor> changes) {
        super(Opcodes.ASM9, changes.apply(writer));
        this.writer = writer;
        this.methods = methods;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        return (methods.contains(name) ? cv : writer).visitMethod(access, name, descriptor, signature, thrown);
    }
}
