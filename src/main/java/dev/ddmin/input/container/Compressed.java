package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.tukaani.xz.LZMA2Options;

/** What a compressed file holds, and how to compress something else in its place. */
record Compressed(Bytes content, IOFunction<OutputStream, OutputStream> compressor) {
  // Each run compresses anew, and the usual preset takes 94 MiB for that.
  private static final int XZ_PRESET = 1;

  static Compressed gzip(Bytes file, Quota quota) throws IOException {
    try (GzipCompressorInputStream in =
        GzipCompressorInputStream.builder()
            .setInputStream(file.stream())
            .setDecompressConcatenated(true)
            .get()) {
      Bytes content = quota.read(in);
      GzipParameters header = in.getMetaData();
      return new Compressed(content, out -> new GzipCompressorOutputStream(out, header));
    }
  }

  static Compressed bzip2(Bytes file, Quota quota) throws IOException {
    int blockSize = file.at(3) - '0';
    try (InputStream in = new BZip2CompressorInputStream(file.stream(), true)) {
      return new Compressed(quota.read(in), out -> new BZip2CompressorOutputStream(out, blockSize));
    }
  }

  static Compressed xz(Bytes file, Quota quota) throws IOException {
    try (InputStream in =
        XZCompressorInputStream.builder()
            .setInputStream(file.stream())
            .setDecompressConcatenated(true)
            .setMemoryLimitKiB(quota.decoderKibibytes())
            .get()) {
      return new Compressed(
          quota.read(in),
          out ->
              XZCompressorOutputStream.builder()
                  .setOutputStream(out)
                  .setLzma2Options(new LZMA2Options(XZ_PRESET))
                  .get());
    }
  }

  /** It does not hold on to the content. */
  IOFunction<Bytes, Bytes> packer() {
    IOFunction<OutputStream, OutputStream> wrap = compressor;
    return other -> {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      try (OutputStream out = wrap.apply(file)) {
        other.writeTo(out);
      }
      return Bytes.wrap(file.toByteArray());
    };
  }
}
