package dev.wavesmith.llvmir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wavesmith.base.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An index of a module's top-level entities, made in one pass over its text. Threads may share it. */
public final class IrModule {
    private static final int SHOWN_CHARACTERS = 40;

    private final SourceText source;
    private final Scanner scanner;
    private final List<IrFunction> functions = new ArrayList<>();
    private final Map<String, IrFunction> functionsByName = new HashMap<>();
    private final Map<String, List<String>> attributeGroups = new HashMap<>();
    private final MetadataIndex numberedMetadata = new MetadataIndex();
    private final IntStream.Builder mentions = IntStream.builder();
    final Map<String, Span> declarations = new HashMap<>();
    final Map<String, Span> globals = new HashMap<>();
    final Map<String, Span> namedMetadata = new HashMap<>();
    final List<Span> useListOrders = new ArrayList<>();
    /** The file of each debug scope that has been asked about. */
    final Map<String, String> scopeFiles = new ConcurrentHashMap<>();
    /** Where the last global variable ends, or 0. */
    int globalsEnd;

    /** Where each mention of a global starts. */
    int[] globalNames = {};

    private String triple = "";

    private IrModule(SourceText source) {
        this.source = source;
        this.scanner = new Scanner(source, mentions::add);
    }

    /** Checks the structure of the text, not its types or values. */
    public static IrModule parse(SourceText source) {
        IrModule module = new IrModule(source);
        for (int at = module.scanner.skipTrivia(0); at < source.length(); at = module.scanner.skipTrivia(at)) {
            at = module.readEntity(at);
        }
        module.numberedMetadata.finish(source);
        module.globalNames = module.mentions.build().toArray();
        return module;
    }

    public SourceText source() {
        return source;
    }

    /** The target triple, or an empty string. */
    public String triple() {
        return triple;
    }

    /** The functions that have a body, in order. */
    public List<IrFunction> functions() {
        return functions;
    }

    public Optional<IrFunction> function(String name) {
        return Optional.ofNullable(functionsByName.get(name));
    }

    public boolean hasGlobal(String name) {
        return globals.containsKey(name);
    }

    /** The C string that starts {@code offset} bytes into a constant global. */
    public Optional<String> constantString(String global, long offset) {
        List<String> tokens = tokens(globals.get(global));
        int keyword = tokens.indexOf("constant");
        if (keyword < 0 || keyword + 2 >= tokens.size()) return Optional.empty();
        String initializer = tokens.get(keyword + 2);
        if (initializer.equals("zeroinitializer")) return Optional.of("");
        if (!initializer.startsWith("c\"")) return Optional.empty();
        byte[] bytes = Names.bytes(initializer);
        if (offset < 0 || offset >= bytes.length) return Optional.empty();
        int end = (int) offset;
        while (end < bytes.length && bytes[end] != 0) end++;
        return Optional.of(new String(Arrays.copyOfRange(bytes, (int) offset, end), UTF_8));
    }

    /** The nodes of named metadata such as {@code llvm.module.flags}. */
    public List<Metadata> namedMetadata(String name) {
        Span span = namedMetadata.get(name);
        return span == null ? List.of() : new Metadata(this, "", definition(span), span).elements();
    }

    /** The debug location of an instruction. */
    public Optional<Metadata> debugLocation(Instruction instruction) {
        String reference = instruction.debugLocation();
        return reference.isEmpty() ? Optional.empty() : Optional.of(metadata(reference, instruction.start));
    }

    Metadata metadata(String token, int usedAt) {
        return metadata(List.of(token), new Span(usedAt, usedAt));
    }

    /** Follows a reference such as {@code !12}; anything else stands for itself. */
    Metadata metadata(List<String> tokens, Span statement) {
        String first = tokens.isEmpty() ? "" : tokens.getFirst();
        if (first.length() < 2 || first.charAt(0) != '!' || !Character.isDigit(first.charAt(1))) {
            return new Metadata(this, "", tokens, statement);
        }
        int start = numberedMetadata.find(
                new Operand("i32", first.substring(1)).integer().orElse(-1));
        if (start < 0) throw source.error(statement.start(), "metadata " + first + " is not defined");
        Span span = new Span(start, new Scanner(source).statementEnd(start));
        return new Metadata(this, first, definition(span), span);
    }

    /** How often a global is named, in its own declaration too. */
    int mentions(String global) {
        int count = 0;
        for (int at : globalNames) {
            if (source.startsWith(global, at + 1) && !Scanner.isNameCharacter(source.byteAt(at + 1 + global.length())))
                count++;
        }
        return count;
    }

    long firstFreeMetadataNumber() {
        return numberedMetadata.firstFree();
    }

    List<String> attributeGroup(String reference) {
        return attributeGroups.getOrDefault(reference, List.of());
    }

    List<String> tokens(@Nullable Span span) {
        return span == null ? List.of() : Tokens.of(source.slice(span.start(), span.end()));
    }

    /** The tokens after {@code !name =} and {@code distinct}. */
    private List<String> definition(Span span) {
        List<String> tokens = tokens(span);
        int first = tokens.size() > 2 && tokens.get(2).equals("distinct") ? 3 : 2;
        if (first >= tokens.size()) throw source.error(span.start(), "this metadata has no value");
        return tokens.subList(first, tokens.size());
    }

    private int readEntity(int start) {
        int sigil = source.byteAt(start);
        if (sigil == '!' || sigil == '@' || sigil == '%' || sigil == '$' || sigil == '^') return readNamed(start);
        String keyword = source.slice(start, scanner.nameEnd(start));
        return switch (keyword) {
            case "define" -> readFunction(start);
            case "declare", "attributes", "target", "source_filename", "module", "uselistorder", "uselistorder_bb" ->
                readStatement(keyword, new Span(start, scanner.statementEnd(start)));
            default -> {
                String found = source.slice(start, Math.min(source.length(), start + SHOWN_CHARACTERS));
                String firstLine = Texts.printable(found.lines().findFirst().orElse(""));
                throw source.error(start, "expected LLVM IR, but found '" + firstLine + "'");
            }
        };
    }

    private int readNamed(int start) {
        int nameEnd = scanner.nameEnd(start + 1);
        if (source.byteAt(scanner.skipTrivia(nameEnd)) != '=') throw source.error(start, "expected '=' after a name");
        int end = scanner.statementEnd(start);
        if (source.byteAt(start) == '@') {
            globals.put(Names.decode(source.slice(start, nameEnd)), new Span(start, end));
            globalsEnd = end;
        } else if (source.byteAt(start) == '!' && Character.isDigit(source.byteAt(start + 1))) {
            numberedMetadata.add(source, start, nameEnd);
        } else if (source.byteAt(start) == '!') {
            namedMetadata.put(source.slice(start + 1, nameEnd), new Span(start, end));
        }
        return end;
    }

    private int readStatement(String keyword, Span span) {
        switch (keyword) {
            case "declare" -> {
                int name = scanner.globalName(span.start());
                declarations.put(Names.decode(source.slice(name, scanner.nameEnd(name + 1))), span);
            }
            case "attributes" -> {
                List<String> tokens = tokens(span);
                List<List<String>> group = Tokens.items(tokens.getLast());
                attributeGroups.put(Tokens.after(tokens, keyword), group.isEmpty() ? List.of() : group.getFirst());
            }
            case "target" -> {
                if (tokens(span).contains("triple"))
                    triple = Names.decode(tokens(span).getLast());
            }
            case "uselistorder", "uselistorder_bb" -> useListOrders.add(span);
            default -> {}
        }
        return span.end();
    }

    private int readFunction(int start) {
        int nameStart = scanner.globalName(start);
        int nameEnd = scanner.nameEnd(nameStart + 1);
        int bodyStart = scanner.bodyStart(start, nameEnd);
        String name = Names.decode(source.slice(nameStart, nameEnd));
        IrFunction function = new IrFunction(this, name, start, nameEnd, bodyStart, scanner.bodyEnd(bodyStart));
        if (functionsByName.put(name, function) != null) throw source.error(start, "@" + name + " is defined twice");
        functions.add(function);
        return function.end;
    }
}
