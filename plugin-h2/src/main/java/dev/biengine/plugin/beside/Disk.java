package dev.biengine.plugin.beside;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.h2.store.fs.disk.FilePathDisk;
import org.jspecify.annotations.Nullable;

/** What H2's file systems do not offer, for those that end in a disk. */
final class Disk {
    private Disk() {}

    static long freeBytes(FilePath folder) {
        Path path = pathOf(folder);
        return path == null ? Long.MAX_VALUE : path.toFile().getUsableSpace();
    }

    static void copyPermissions(FilePath from, FilePath to) throws IOException {
        Path source = pathOf(from);
        Path target = pathOf(to);
        if (source != null
                && target != null
                && Files.getFileAttributeView(source, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(target, Files.getPosixFilePermissions(source));
        }
    }

    private static @Nullable Path pathOf(FilePath file) {
        if (file instanceof FilePathWrapper wrapper) {
            return pathOf(wrapper.unwrap());
        }
        return file instanceof FilePathDisk ? Path.of(file.name) : null;
    }
}
