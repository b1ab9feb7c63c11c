package dev.wavesmith.codeobject.dwarf;

import java.util.ArrayList;
import java.util.List;

/** The source files that a line program's header lists, each with its whole path. */
final class FileTable {
    private static final int LNCT_PATH = 1;
    private static final int LNCT_DIRECTORY_INDEX = 2;

    private record Column(long content, Form form) {}

    private record Item(String path, long directory) {}

    private final List<String> paths = new ArrayList<>();

    FileTable(Cursor in, Sections sections, Form.Layout layout, String compileDirectory) {
        List<String> directories = new ArrayList<>();
        if (layout.version() >= 5) {
            for (Item directory : readItems(in, sections, layout)) {
                directories.add(directories.isEmpty() ? directory.path : join(compileDirectory, directory.path));
            }
            for (Item file : readItems(in, sections, layout)) add(file, directories);
            return;
        }
        // Before DWARF 5 both lists start at 1, and directory 0 is that of the compilation.
        directories.add(compileDirectory);
        for (String name = in.string(); !name.isEmpty(); name = in.string()) {
            directories.add(join(compileDirectory, name));
        }
        paths.add("");
        for (String name = in.string(); !name.isEmpty(); name = in.string()) {
            add(new Item(name, in.uleb()), directories);
            in.uleb(); // The time and the size.
            in.uleb();
        }
    }

    /** A file's path, or "" if there is no such file. */
    String path(long index) {
        return itemOf(paths, index);
    }

    private void add(Item file, List<String> directories) {
        paths.add(join(itemOf(directories, file.directory), file.path));
    }

    private static String itemOf(List<String> list, long index) {
        return index >= 0 && index < list.size() ? list.get((int) index) : "";
    }

    private static List<Item> readItems(Cursor in, Sections sections, Form.Layout layout) {
        List<Column> columns = new ArrayList<>();
        for (int left = in.u8(); left > 0; left--) columns.add(new Column(in.uleb(), Form.of(in.uleb())));
        List<Item> items = new ArrayList<>();
        for (long left = in.uleb(); left > 0; left--) {
            String path = null;
            long directory = 0;
            for (Column column : columns) {
                long value = column.form.read(in, layout);
                if (column.content == LNCT_PATH) path = column.form.string(value, sections, Sections.LINE);
                if (column.content == LNCT_DIRECTORY_INDEX) directory = value;
            }
            if (path == null) throw new CorruptDwarf("a line table lists a file without a name");
            items.add(new Item(path, directory));
        }
        return items;
    }

    private static String join(String directory, String path) {
        boolean absolute = path.startsWith("/") || path.startsWith(":\\", 1) || path.startsWith(":/", 1);
        if (absolute || directory.isEmpty()) return path;
        return path.isEmpty() || directory.endsWith("/") ? directory + path : directory + "/" + path;
    }
}
