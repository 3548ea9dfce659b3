package dev.biengine.accelerator.key;

import dev.biengine.accelerator.expression.Choice;
import dev.biengine.accelerator.expression.Constant;
import dev.biengine.accelerator.expression.Expression;
import dev.biengine.accelerator.expression.Logic;
import dev.biengine.accelerator.expression.NullTest;
import dev.biengine.accelerator.expression.Retyped;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A key of any number of parts, in as few longs as their bounds allow. Words are equal, and ordered from first to last,
 * as the keys are. Parts with the same bounds pack in the same way, so two inputs' words can be compared.
 */
public final class PackedKey {
    private static final double WORD_LIMIT = 0x1p62;

    private final List<Expression> words = new ArrayList<>();
    private final List<Function<List<Expression>, Expression>> unpackers = new ArrayList<>();
    private final List<List<KeyPart>> partsOfWords = new ArrayList<>();
    private List<KeyPart> open = new ArrayList<>();
    private double openWidth = 1;

    public PackedKey(List<KeyPart> parts) {
        for (KeyPart part : parts) {
            unpackers.add(part.radix() < WORD_LIMIT ? addDigit(part) : addWholeWord(part));
        }
        if (!open.isEmpty() || words.isEmpty()) {
            closeWord();
        }
    }

    /** At least one. A row has no key if any of its words is NULL. */
    public List<Expression> words() {
        return words;
    }

    /** If the key is one word from zero up to some width, that width; otherwise {@link Long#MAX_VALUE}. */
    public long width() {
        return words.size() == 1 && words.get(0) instanceof KeyWord word
                ? word.domain().width()
                : Long.MAX_VALUE;
    }

    /** The parts again, from stored or enumerated words. */
    public List<Expression> unpack(List<Expression> storedWords) {
        return unpackers.stream().map(unpacker -> unpacker.apply(storedWords)).toList();
    }

    private Function<List<Expression>, Expression> addDigit(KeyPart part) {
        if (openWidth * part.radix() >= WORD_LIMIT) {
            closeWord();
        }
        int word = words.size();
        int position = open.size();
        open.add(part);
        openWidth *= part.radix();
        return stored -> {
            long stride = 1;
            List<KeyPart> parts = partsOfWords.get(word);
            for (KeyPart later : parts.subList(position + 1, parts.size())) {
                stride *= later.digits();
            }
            return new KeyDigit(stored.get(word), part, stride);
        };
    }

    /** A part that needs all 64 bits is a word by itself, after a digit that says whether it is NULL. */
    private Function<List<Expression>, Expression> addWholeWord(KeyPart part) {
        Expression value = part.value();
        if (part.whenNull() == KeyPart.Null.NO_KEY) {
            int word = addWord(value);
            return stored -> Retyped.of(stored.get(word), value.domain());
        }
        boolean nullsFirst = part.whenNull() == KeyPart.Null.FIRST;
        Expression flag = nullsFirst ? NullTest.isNotNull(value) : NullTest.isNull(value);
        Function<List<Expression>, Expression> storedFlag =
                addDigit(new KeyPart(Retyped.of(flag, flag.domain().withBounds(0, 1)), 0, 1, KeyPart.Null.NO_KEY));
        Constant filler = Constant.of(value.domain().type(), value.domain().codec(), part.min());
        int word = addWord(Choice.coalesce(value, filler));
        return stored -> Choice.orNull(
                nullsFirst ? storedFlag.apply(stored) : Logic.not(storedFlag.apply(stored)),
                Retyped.of(stored.get(word), value.domain()));
    }

    private int addWord(Expression word) {
        if (!open.isEmpty()) {
            closeWord();
        }
        words.add(word);
        partsOfWords.add(List.of());
        return words.size() - 1;
    }

    private void closeWord() {
        words.add(new KeyWord(open));
        partsOfWords.add(open);
        open = new ArrayList<>();
        openWidth = 1;
    }
}
