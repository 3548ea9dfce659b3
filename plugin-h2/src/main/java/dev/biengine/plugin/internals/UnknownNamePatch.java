package dev.biengine.plugin.internals;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Passes the result of H2's last attempt at a name that is no column through the hook {@code unknownName(result, name)}.
 */
final class UnknownNamePatch extends CheckedPatch {
    private static final String EXPRESSION = "Lorg/h2/expression/Expression;";
    private static final String LAST_ATTEMPT =
            "getCompatibilityDateTimeValueFunction(Lorg/h2/engine/Database;Ljava/lang/String;I)" + EXPRESSION;
    private static final String HOOK_TYPE = "(" + EXPRESSION + "Ljava/lang/String;)" + EXPRESSION;

    private final String hooks;

    UnknownNamePatch(ClassVisitor next, String hooks) {
        super(next, List.of(LAST_ATTEMPT));
        this.hooks = hooks;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor body = super.visitMethod(access, name, descriptor, signature, thrown);
        if (!LAST_ATTEMPT.equals(name + descriptor)) {
            return body;
        }
        found(LAST_ATTEMPT);
        return new MethodVisitor(api, body) {
            @Override
            public void visitInsn(int opcode) {
                if (opcode == Opcodes.ARETURN) {
                    super.visitVarInsn(Opcodes.ALOAD, 1);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, "unknownName", HOOK_TYPE, false);
                }
                super.visitInsn(opcode);
            }
        };
    }
}
