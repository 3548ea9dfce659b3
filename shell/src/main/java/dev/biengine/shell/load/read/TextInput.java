package dev.biengine.shell.load.read;

import dev.biengine.shell.cli.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The characters of a text file, which may be compressed with gzip. */
final class TextInput implements Closeable {
    /** Stands for bytes that are no text. A decoder reads ahead, so its own exception could not name the line. */
    private static final char UNDECODABLE = '\uFFFF';

    private final FileChannel channel;
    private final long size;
    private final Charset charset;
    private final Reader reader;

    TextInput(InputFile file) throws IOException {
        size = file.size();
        channel = FileChannel.open(file.path());
        InputStream bytes = Channels.newInputStream(channel);
        boolean compressed = file.path().toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        BOMInputStream unmarked = BOMInputStream.builder()
                .setInputStream(compressed ? gunzip(bytes) : bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        charset = unmarked.hasBOM() ? Charset.forName(unmarked.getBOMCharsetName()) : file.options().encoding;
        reader = new InputStreamReader(
                unmarked,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** The JDK's own stream takes a damaged header of a later member for the end of the file. */
    private static InputStream gunzip(InputStream bytes) throws IOException {
        return GzipCompressorInputStream.builder()
                .setInputStream(bytes)
                .setDecompressConcatenated(true)
                .get();
    }

    Reader reader() {
        return reader;
    }

    static boolean isUndecodable(String text) {
        return text.indexOf(UNDECODABLE) >= 0;
    }

    UserError undecodable(String place) {
        return new UserError(
                place + ": This is not " + charset + " text. Name the encoding, as in --encoding windows-1252");
    }

    long bytesRead() throws IOException {
        // Readers close their input when they have buffered its end.
        return channel.isOpen() ? channel.position() : size;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
