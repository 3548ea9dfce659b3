package dev.biengine.plugin.internals;

import java.util.Map;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Turns {@code new C(…)} into {@code new SubclassOfC(…)}. */
final class AllocationPatch extends CheckedPatch {
    private final Map<String, String> subclasses;

    AllocationPatch(ClassVisitor next, Map<String, String> subclasses) {
        super(next, subclasses.keySet());
        this.subclasses = subclasses;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
            @Override
            public void visitTypeInsn(int opcode, String type) {
                super.visitTypeInsn(opcode, opcode == Opcodes.NEW ? replace(type) : type);
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String method, String type, boolean isInterface) {
                super.visitMethodInsn(
                        opcode, method.equals("<init>") ? replace(owner) : owner, method, type, isInterface);
            }
        };
    }

    private String replace(String type) {
        found(type);
        return subclasses.getOrDefault(type, type);
    }
}
