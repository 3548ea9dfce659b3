package dev.biengine.shell.sql;

import dev.biengine.parser.ScriptPiece;
import dev.biengine.shell.cli.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A text of statements.
 *
 * @param origin what an error calls it
 */
record Script(String origin, String text) {
    static Script read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(file.toString(), bytes);
        } catch (IOException e) {
            throw new UserError(file.toString(), e);
        }
    }

    static Script read(String origin, InputStream bytes) {
        try {
            InputStream unmarked =
                    BOMInputStream.builder().setInputStream(bytes).get();
            return new Script(
                    origin, IOUtils.toString(new InputStreamReader(unmarked, StandardCharsets.UTF_8.newDecoder())));
        } catch (IOException e) {
            throw new UserError(origin, e);
        }
    }

    String placeOf(ScriptPiece piece) {
        return origin + ", line " + text.substring(0, piece.start() + 1).lines().count();
    }
}
