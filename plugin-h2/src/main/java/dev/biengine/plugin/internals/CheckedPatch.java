package dev.biengine.plugin.internals;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;

/** A change to a class that fails unless it finds each of the places that it is meant for. */
abstract class CheckedPatch extends ClassVisitor {
    private final Set<String> missingSites;

    CheckedPatch(ClassVisitor next, Collection<String> sites) {
        super(Opcodes.ASM9, next);
        this.missingSites = new TreeSet<>(sites);
    }

    final void found(String site) {
        missingSites.remove(site);
    }

    @Override
    public void visitEnd() {
        if (!missingSites.isEmpty()) {
            throw new LinkageError("H2 has no " + String.join(", ", missingSites));
        }
        super.visitEnd();
    }
}
