package dev.biengine.plugin.internals;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Has H2's {@code Engine} announce each login to the hook {@code arriving}, and turns its two calls that admit a user,
 * {@code receiver.method(…)}, into {@code Hooks.method(receiver, …, login)}.
 */
final class LoginPatch extends CheckedPatch {
    private static final String LOGIN = "Lorg/h2/engine/ConnectionInfo;";
    private static final String ENTRY = "createSession";
    private static final List<String> SITES = List.of(ENTRY, "validateUserPasswordHash", "setMasterUser");

    private final String hooks;

    LoginPatch(ClassVisitor next, String hooks) {
        super(next, SITES);
        this.hooks = hooks;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor body = super.visitMethod(access, name, descriptor, signature, thrown);
        if ((access & Opcodes.ACC_STATIC) == 0 || !descriptor.startsWith("(" + LOGIN)) {
            return body;
        }
        return new MethodVisitor(api, body) {
            @Override
            public void visitCode() {
                super.visitCode();
                if (name.equals(ENTRY)) {
                    callHook(ENTRY, "arriving", "()V");
                }
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String called, String type, boolean isInterface) {
                if (SITES.contains(called) && !called.equals(ENTRY)) {
                    callHook(called, called, "(L" + owner + ";" + type.substring(1));
                } else {
                    super.visitMethodInsn(opcode, owner, called, type, isInterface);
                }
            }

            private void callHook(String site, String hook, String type) {
                found(site);
                super.visitVarInsn(Opcodes.ALOAD, 0);
                super.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, hook, type.replace(")", LOGIN + ")"), false);
            }
        };
    }
}
