package dev.biengine.plugin.internals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.BiEngine;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.h2.engine.Constants;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The plugin is compiled against one release of H2 and runs on several. A member that one of them lacks would only show
 * when a query reached it, so each is looked up here. What differs belongs in {@link ReleaseAccess}.
 */
class LinkageTest {
    private static final List<String> VERSIONS = Release.SUPPORTED;
    private static final Path CLASSES = Path.of("target/classes");
    private static final Map<String, URLClassLoader> LOADERS = new HashMap<>();

    @BeforeAll
    static void installInEachRelease() throws IOException, ReflectiveOperationException {
        for (String version : VERSIONS) {
            List<URL> urls = new ArrayList<>(List.of(jarOf(version).toUri().toURL()));
            for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
                // Or it would supply the classes that this release lacks.
                if (!entry.endsWith("h2-" + Constants.VERSION + ".jar")) {
                    urls.add(Path.of(entry).toUri().toURL());
                }
            }
            URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            LOADERS.put(version, loader);
            Class<?> engine = loader.loadClass(BiEngine.class.getName());
            engine.getMethod("install").invoke(null);
            assertThat(engine.getMethod("problem").invoke(null)).isEqualTo(Optional.empty());
        }
    }

    @AfterAll
    static void closeLoaders() throws IOException {
        for (URLClassLoader loader : LOADERS.values()) {
            loader.close();
        }
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void everyReferenceResolves(String version) throws IOException, ClassNotFoundException {
        List<String> failures = new ArrayList<>();
        for (ClassReader file : classFiles(CLASSES)) {
            Class<?> user = load(version, file);
            References.unresolved(file, user).forEach(failure -> failures.add(user.getName() + ": " + failure));
        }
        assertThat(failures).isEmpty();
    }

    @Test
    void aMissingMethodIsFound() throws IOException, ClassNotFoundException {
        ClassReader file = new ClassReader(OnlyForNewReleases.class.getName());
        assertThat(References.unresolved(file, load(Constants.VERSION, file))).isEmpty();
        assertThat(References.unresolved(file, load("2.3.232", file)))
                .singleElement()
                .asString()
                .contains("getBigInteger");
    }

    /** Some accessors are resolved only on first use. */
    @ParameterizedTest
    @FieldSource("VERSIONS")
    void everyHandleResolves(String version) throws IOException, ClassNotFoundException {
        List<ClassReader> files = classFiles(CLASSES.resolve("dev/biengine/plugin/internals"));
        assertThat(files).isNotEmpty();
        for (ClassReader file : files) {
            Class.forName(load(version, file).getName(), true, LOADERS.get(version));
        }
    }

    /** With another signature H2 would pass our method by, or miss its own abstract one. */
    @ParameterizedTest
    @FieldSource("VERSIONS")
    void subclassesOverrideTheSameMethods(String version) throws IOException, ClassNotFoundException {
        for (ClassReader file : classFiles(CLASSES)) {
            Class<?> type = load(version, file);
            Set<String> expected = overridesAndGaps(load(Constants.VERSION, file));
            // H2 cannot pass by what it does not have under any signature.
            expected.removeIf(line -> line.startsWith("overrides ") && !inherits(type, line.split("[ (]")[1]));
            assertThat(overridesAndGaps(type)).as(type.getName()).isEqualTo(expected);
        }
    }

    /** The compiler copies a constant's value and leaves no reference, so the sources are searched for its name. */
    @ParameterizedTest
    @FieldSource("VERSIONS")
    void constantsHaveTheSameValues(String version) throws IOException {
        Set<String> used = new HashSet<>();
        Pattern constant = Pattern.compile("\\b[A-Z]\\w*\\.[A-Z][A-Z_0-9]*\\b");
        for (Path source : files(Path.of("src/main/java"), ".java")) {
            constant.matcher(Files.readString(source))
                    .results()
                    .map(MatchResult::group)
                    .forEach(used::add);
        }
        Map<String, Object> compiledIn = constants(Constants.VERSION);
        compiledIn.keySet().retainAll(used);
        assertThat(compiledIn).containsKey("Value.VARCHAR");
        assertThat(constants(version)).containsAllEntriesOf(compiledIn);
    }

    @ParameterizedTest
    @FieldSource("VERSIONS")
    void theParserHasNothingToChangeBeyondTheListedMethods(String version) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(jarOf(version))) {
            ClassReader parser = new ClassReader(Files.readAllBytes(jar.getPath("org/h2/command/Parser.class")));
            ClassWriter everywhere = new ClassWriter(0);
            ClassWriter listed = new ClassWriter(0);

            parser.accept(Patches.changeParser(everywhere), 0);
            parser.accept(new WithinMethods(listed, Patches.PARSER_METHODS, Patches::changeParser), 0);

            assertThat(Arrays.mismatch(listed.toByteArray(), everywhere.toByteArray()))
                    .isNegative();
        }
    }

    private static Set<String> overridesAndGaps(Class<?> type) {
        Set<String> found = new HashSet<>();
        Map<String, Class<?>> implemented = new HashMap<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                Class<?> nearer = implemented.putIfAbsent(signature(method), owner);
                if (!owner.getName().startsWith("org.h2.") || Modifier.isPrivate(method.getModifiers())) {
                    continue;
                }
                if (nearer == type) {
                    found.add("overrides " + signature(method));
                } else if (nearer == null && Modifier.isAbstract(method.getModifiers())) {
                    found.add("lacks " + signature(method));
                }
            }
        }
        Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .forEach(method -> found.add("lacks " + signature(method)));
        return found;
    }

    private static boolean inherits(Class<?> type, String method) {
        return Stream.<Class<?>>iterate(type.getSuperclass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .anyMatch(inherited -> inherited.getName().equals(method));
    }

    private static String signature(Method method) {
        return method.getName() + Type.getMethodDescriptor(method);
    }

    private static Map<String, Object> constants(String version) throws IOException {
        Map<String, Object> values = new HashMap<>();
        try (FileSystem jar = FileSystems.newFileSystem(jarOf(version))) {
            for (ClassReader file : classFiles(jar.getPath("org"))) {
                String owner = file.getClassName().replaceFirst(".*[/$]", "");
                ClassVisitor collector = new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public FieldVisitor visitField(int access, String name, String type, String generic, Object value) {
                        if (value != null) {
                            values.put(owner + "." + name, value);
                        }
                        return null;
                    }
                };
                file.accept(collector, ClassReader.SKIP_CODE);
            }
        }
        return values;
    }

    private static Path jarOf(String version) {
        return Path.of("target/dependency/h2-" + version + ".jar");
    }

    private static Class<?> load(String version, ClassReader file) throws ClassNotFoundException {
        return LOADERS.get(version).loadClass(file.getClassName().replace('/', '.'));
    }

    private static List<ClassReader> classFiles(Path folder) throws IOException {
        List<ClassReader> readers = new ArrayList<>();
        for (Path file : files(folder, ".class")) {
            readers.add(new ClassReader(Files.readAllBytes(file)));
        }
        return readers;
    }

    private static List<Path> files(Path folder, String ending) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }

    private static final class OnlyForNewReleases {
        static Object read(org.h2.value.Value value) {
            return value.getBigInteger();
        }
    }
}
