package dev.biengine.shell.load.read;

import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.brotli.BrotliCompressorInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Hands Parquet's pages to the codecs' libraries. Parquet's own factory would need all of Hadoop for that. */
final class ParquetCodecs implements CompressionCodecFactory {
    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new Decompressor(codec);
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("Nothing is written");
    }

    @Override
    public void release() {}

    private record Decompressor(CompressionCodecName codec) implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            try (InputStream plain = open(page.toInputStream())) {
                return BytesInput.from(plain.readNBytes(size));
            }
        }

        @Override
        public void decompress(ByteBuffer page, int compressedSize, ByteBuffer output, int size) {
            throw new UnsupportedOperationException("Pages are on the heap");
        }

        @Override
        public void release() {}

        private InputStream open(InputStream page) throws IOException {
            return switch (codec) {
                case UNCOMPRESSED -> page;
                case SNAPPY -> new ByteArrayInputStream(Snappy.uncompress(page.readAllBytes()));
                case GZIP -> new GZIPInputStream(page);
                case ZSTD -> new ZstdInputStream(page);
                case BROTLI -> new BrotliCompressorInputStream(page);
                case LZ4_RAW -> new BlockLZ4CompressorInputStream(page);
                case LZ4, LZO -> throw new IOException("The codec " + codec + " is not supported");
            };
        }
    }
}
