package dev.biengine.accelerator.function.text;

import dev.biengine.accelerator.bytes.Arena;
import dev.biengine.accelerator.bytes.Digits;
import dev.biengine.accelerator.expression.ByteValues;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.RowCall;
import dev.biengine.accelerator.expression.RowFunction;
import dev.biengine.accelerator.function.Call;
import dev.biengine.accelerator.function.ScalarFunction;
import dev.biengine.accelerator.host.DeclinedException;
import dev.biengine.accelerator.value.Kind;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Functions that take or give a binary string. */
public enum BinaryFunction implements ScalarFunction {
    STRINGTOUTF8,
    UTF8TOSTRING,
    RAWTOHEX,
    /** The name of an algorithm, and the value. */
    HASH;

    private static final Set<String> ALGORITHMS = Set.of("MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512");

    @Override
    public Expression compile(Call call) {
        return switch (this) {
            case STRINGTOUTF8 ->
                call.forEachRow(
                        call.bytes(),
                        List.of(call.text(0)),
                        (row, span) -> row.arena().isAlsoUtf8(span) ? span : row.toHost());
            case UTF8TOSTRING -> {
                Call.require(call.kind(0) == Kind.BINARY);
                yield call.text(0);
            }
            case RAWTOHEX ->
                call.forEachRow(call.bytes(), List.of(binary(call)), (row, span) -> {
                    byte[] bytes = row.arena().room(2L * Arena.length(span));
                    return row.arena()
                            .commit(Digits.writeHex(
                                    bytes,
                                    Arena.start(span),
                                    Arena.end(span),
                                    row.arena().size()));
                });
            case HASH -> hash(call);
        };
    }

    private static Expression binary(Call call) {
        Call.require(call.kind(0) == Kind.BINARY);
        return ByteValues.of(call.operand(0));
    }

    private static Expression hash(Call call) {
        String algorithm = call.constantText(0).toUpperCase(Locale.ROOT).replace("SHA256", "SHA-256");
        Call.require(call.size() == 2 && call.kind(1).isBytes() && ALGORITHMS.contains(algorithm));
        boolean text = call.kind(1) == Kind.TEXT;
        Supplier<RowFunction> forThread = () -> {
            MessageDigest digest = digestOf(algorithm);
            return (row, span) -> {
                if (text && !row.arena().isAlsoUtf8(span)) {
                    return row.toHost();
                }
                digest.update(row.bytes(), Arena.start(span), Arena.length(span));
                return row.arena().add(digest.digest());
            };
        };
        return call.forEachRow(
                new RowCall.Kernel(call.bytes(), true, forThread), List.of(ByteValues.of(call.operand(1))));
    }

    private static MessageDigest digestOf(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw DeclinedException.dataError("a hash that this JVM lacks");
        }
    }
}
