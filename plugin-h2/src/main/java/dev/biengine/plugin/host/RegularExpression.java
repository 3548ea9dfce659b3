package dev.biengine.plugin.host;

import dev.biengine.accelerator.host.HostFunction;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.engine.Mode;
import org.h2.engine.SessionLocal;
import org.h2.expression.function.RegexpFunction;
import org.h2.value.TypeInfo;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** REGEXP_LIKE and REGEXP_REPLACE without flags. H2 compiles the pattern for every row; this keeps the last one. */
public final class RegularExpression implements HostFunction {
    private final SessionLocal session;
    private Matcher matcher = Pattern.compile("").matcher("");

    public RegularExpression(SessionLocal session) {
        this.session = session;
    }

    /** Whether a call means what it does here. Some modes have their own rules for replacements. */
    public static boolean covers(RegexpFunction function, int arguments, Mode mode) {
        boolean plainReplacement = !mode.regexpReplaceBackslashReferences
                && mode.getEnum() != Mode.ModeEnum.Oracle
                && mode.getEnum() != Mode.ModeEnum.PostgreSQL;
        return switch (function.getName()) {
            case "REGEXP_LIKE" -> arguments == 2;
            case "REGEXP_REPLACE" -> arguments == 3 && plainReplacement;
            default -> false;
        };
    }

    @Override
    public @Nullable Object apply(@Nullable Object[] arguments) {
        if (Arrays.asList(arguments).contains(null)) {
            return null;
        }
        try {
            String pattern = text(arguments[1]);
            if (!pattern.equals(matcher.pattern().pattern())) {
                matcher = Pattern.compile(pattern, Pattern.UNICODE_CASE).matcher("");
            }
            matcher.reset(text(arguments[0]));
            return arguments.length == 2
                    ? ValueBoolean.get(matcher.find())
                    : H2Values.fromH2(
                            ValueVarchar.get(matcher.replaceAll(text(arguments[2])), session), TypeInfo.TYPE_VARCHAR);
        } catch (RuntimeException e) {
            throw H2Errors.failure(e);
        }
    }

    @Override
    public HostFunction forThread() {
        return new RegularExpression(session);
    }

    private static String text(@Nullable Object value) {
        return H2Values.toH2(value).getString();
    }
}
