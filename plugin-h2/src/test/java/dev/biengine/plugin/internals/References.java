package dev.biengine.plugin.internals;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Has the JVM resolve each class, field and method that a class's code names, without running that code. */
final class References extends MethodVisitor {
    private interface Resolution {
        void run() throws ReflectiveOperationException;
    }

    private final Set<String> failures = new TreeSet<>();
    private final Class<?> user;

    private References(Class<?> user) {
        super(Opcodes.ASM9);
        this.user = user;
    }

    static Set<String> unresolved(ClassReader file, Class<?> loaded) {
        References references = new References(loaded);
        // This also runs the verifier.
        references.attempt("its own methods", loaded::getDeclaredMethods);
        file.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String generic, String[] thrown) {
                        return references;
                    }
                },
                ClassReader.SKIP_DEBUG);
        return references.failures;
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        attempt(type, () -> lookup().accessClass(load(type)));
    }

    @Override
    public void visitLdcInsn(Object value) {
        if (value instanceof Type type && type.getSort() != Type.METHOD) {
            visitTypeInsn(Opcodes.LDC, type.getInternalName());
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        attempt(owner + "." + name, () -> {
            Class<?> type = methodType("()" + descriptor).returnType();
            if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
                lookup().findStaticGetter(load(owner), name, type);
            } else {
                lookup().findGetter(load(owner), name, type);
            }
        });
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        // Look-ups refuse the JDK's methods that depend on their caller.
        if (owner.startsWith("java/") || owner.startsWith("[")) {
            return;
        }
        attempt(owner + "." + name + descriptor, () -> {
            Class<?> type = load(owner);
            if (type.isInterface() != isInterface) {
                throw new IncompatibleClassChangeError();
            } else if (name.equals("<init>")) {
                findConstructor(type, methodType(descriptor));
            } else if (opcode == Opcodes.INVOKESTATIC) {
                lookup().findStatic(type, name, methodType(descriptor));
            } else {
                lookup().findVirtual(type, name, methodType(descriptor));
            }
        });
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        attempt(descriptor, () -> methodType(descriptor));
        for (Object argument : arguments) {
            if (argument instanceof Handle method && method.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                int opcode = method.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
                visitMethodInsn(opcode, method.getOwner(), method.getName(), method.getDesc(), method.isInterface());
            }
        }
    }

    /** A look-up cannot stand for {@code super(…)}, which may call a protected constructor. */
    private void findConstructor(Class<?> type, MethodType signature) throws ReflectiveOperationException {
        int modifiers = type.getDeclaredConstructor(signature.parameterArray()).getModifiers();
        if (type != user.getSuperclass() || !Modifier.isProtected(modifiers)) {
            lookup().findConstructor(type, signature);
        }
    }

    private void attempt(String reference, Resolution resolution) {
        try {
            resolution.run();
        } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
            failures.add(reference + " (" + e.getClass().getSimpleName() + ")");
        }
    }

    private MethodHandles.Lookup lookup() throws IllegalAccessException {
        return MethodHandles.privateLookupIn(user, MethodHandles.lookup());
    }

    private Class<?> load(String internalName) throws ClassNotFoundException {
        return Class.forName(internalName.replace('/', '.'), false, user.getClassLoader());
    }

    private MethodType methodType(String descriptor) {
        return MethodType.fromMethodDescriptorString(descriptor, user.getClassLoader());
    }
}
