package dev.biengine.plugin.testing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A database with version 1 of every stored format. Commit 32bba35 wrote it on H2 2.3.232: {@link Client} ran the
 * statements of {@code released/version-1.sql} as sa, whose password is sa.
 */
public final class ReleasedFile {
    private ReleasedFile() {}

    /** Makes it the database {@code shop} of the folder, and returns its URL. */
    public static String copyTo(Path folder) throws IOException {
        try (InputStream file = ReleasedFile.class.getResourceAsStream("/released/version-1.mv.db")) {
            Files.copy(file, folder.resolve("shop.mv.db"));
        }
        return "jdbc:h2:" + folder.resolve("shop");
    }
}
