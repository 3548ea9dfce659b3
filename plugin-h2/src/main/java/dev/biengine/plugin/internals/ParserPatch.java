package dev.biengine.plugin.internals;

import java.util.Map;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes {@code Parser} a {@link StockParser}: each entry point is renamed, and one with the old name calls the static
 * hook of that name, passing the parser and its session first.
 */
final class ParserPatch extends CheckedPatch {
    private static final String PARSER = "org/h2/command/Parser";
    private static final String SESSION = "Lorg/h2/engine/SessionLocal;";
    private static final String PARSE = "parse(Ljava/lang/String;Ljava/util/ArrayList;)Lorg/h2/command/Prepared;";
    private static final Map<String, String> NEW_NAMES = Map.of(
            "prepare(Ljava/lang/String;)Lorg/h2/command/Prepared;",
            "stockPrepare",
            "prepareCommand(Ljava/lang/String;)Lorg/h2/command/Command;",
            "stockPrepareCommand",
            PARSE,
            "stockParse");

    private final String hooks;

    ParserPatch(ClassVisitor next, String hooks) {
        super(next, NEW_NAMES.keySet());
        this.hooks = hooks;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        super.visit(version, access, name, signature, parent, new String[] {Type.getInternalName(StockParser.class)});
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        String newName = NEW_NAMES.get(name + descriptor);
        MethodVisitor body;
        if (newName == null) {
            body = super.visitMethod(access, name, descriptor, signature, thrown);
        } else {
            found(name + descriptor);
            callHook(super.visitMethod(access, name, descriptor, signature, thrown), name, descriptor);
            body = super.visitMethod(Opcodes.ACC_PUBLIC, newName, descriptor, signature, thrown);
        }
        return name.equals("prepare") || name.equals("prepareQueryExpression") ? bypassParseHook(body) : body;
    }

    private void callHook(MethodVisitor method, String name, String descriptor) {
        method.visitCode();
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitInsn(Opcodes.DUP);
        method.visitFieldInsn(Opcodes.GETFIELD, PARSER, "session", SESSION);
        for (int argument = 1; argument <= Type.getArgumentTypes(descriptor).length; argument++) {
            method.visitVarInsn(Opcodes.ALOAD, argument);
        }
        String hookDescriptor = "(" + Type.getDescriptor(StockParser.class) + SESSION + descriptor.substring(1);
        method.visitMethodInsn(Opcodes.INVOKESTATIC, hooks, name, hookDescriptor, false);
        method.visitInsn(Opcodes.ARETURN);
        method.visitMaxs(0, 0);
        method.visitEnd();
    }

    /** These entry points also compile views, so what they parse is not known to be a whole statement. */
    private MethodVisitor bypassParseHook(MethodVisitor body) {
        return new MethodVisitor(api, body) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                boolean parse = owner.equals(PARSER) && PARSE.equals(name + descriptor);
                super.visitMethodInsn(opcode, owner, parse ? NEW_NAMES.get(PARSE) : name, descriptor, isInterface);
            }
        };
    }
}
