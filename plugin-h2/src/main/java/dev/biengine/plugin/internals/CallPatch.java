package dev.biengine.plugin.internals;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Turns {@code receiver.method(…)} into {@code Hooks.method(receiver, …)}, and a static call into the same call of the hooks. */
final class CallPatch extends CheckedPatch {
    private final String receiver;
    private final String method;
    private final String hooks;

    CallPatch(ClassVisitor next, String receiver, String method, String hooks) {
        super(next, List.of(method));
        this.receiver = receiver;
        this.method = method;
        this.hooks = hooks;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String called, String type, boolean isInterface) {
                if (owner.equals(receiver) && called.equals(method)) {
                    found(method);
                    String hookType = opcode == Opcodes.INVOKESTATIC ? type : "(L" + receiver + ";" + type.substring(1);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, method, hookType, false);
                } else {
                    super.visitMethodInsn(opcode, owner, called, type, isInterface);
                }
            }
        };
    }
}
