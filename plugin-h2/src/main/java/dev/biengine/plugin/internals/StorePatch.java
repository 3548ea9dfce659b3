package dev.biengine.plugin.internals;

import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes a database's {@code Store} a {@link StateHolder}, and has it call the hook {@code storeClosing} before it closes.
 * Orderly and abrupt ends of a database alike pass through here, which no listener of H2's offers.
 */
final class StorePatch extends CheckedPatch {
    private static final String STORE = "org/h2/mvstore/db/Store";
    private static final String FIELD = "biEngineState";
    private static final String OBJECT = Type.getDescriptor(Object.class);
    private static final Set<String> CLOSING_METHODS = Set.of("close(I)V", "closeImmediately()V");

    private final String hooks;

    StorePatch(ClassVisitor next, String hooks) {
        super(next, CLOSING_METHODS);
        this.hooks = hooks;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        super.visit(version, access, name, signature, parent, new String[] {Type.getInternalName(StateHolder.class)});
        visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_VOLATILE, FIELD, OBJECT, null, null)
                .visitEnd();
        addGetter();
        addSetter();
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor body = super.visitMethod(access, name, descriptor, signature, thrown);
        if (!CLOSING_METHODS.contains(name + descriptor)) {
            return body;
        }
        found(name + descriptor);
        return new MethodVisitor(api, body) {
            @Override
            public void visitCode() {
                super.visitCode();
                visitVarInsn(Opcodes.ALOAD, 0);
                String hookDescriptor = "(" + Type.getDescriptor(StateHolder.class) + ")V";
                visitMethodInsn(Opcodes.INVOKESTATIC, hooks, "storeClosing", hookDescriptor, false);
            }
        };
    }

    private void addGetter() {
        MethodVisitor getter = super.visitMethod(Opcodes.ACC_PUBLIC, FIELD, "()" + OBJECT, null, null);
        getter.visitCode();
        getter.visitVarInsn(Opcodes.ALOAD, 0);
        getter.visitFieldInsn(Opcodes.GETFIELD, STORE, FIELD, OBJECT);
        getter.visitInsn(Opcodes.ARETURN);
        getter.visitMaxs(0, 0);
        getter.visitEnd();
    }

    private void addSetter() {
        MethodVisitor setter = super.visitMethod(Opcodes.ACC_PUBLIC, FIELD, "(" + OBJECT + ")V", null, null);
        setter.visitCode();
        setter.visitVarInsn(Opcodes.ALOAD, 0);
        setter.visitVarInsn(Opcodes.ALOAD, 1);
        setter.visitFieldInsn(Opcodes.PUTFIELD, STORE, FIELD, OBJECT);
        setter.visitInsn(Opcodes.RETURN);
        setter.visitMaxs(0, 0);
        setter.visitEnd();
    }
}
