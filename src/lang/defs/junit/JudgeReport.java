package judge_harness;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The judge's request, and the JUnit XML that answers it. */
final class JudgeReport {
    final String test;
    private final Path file;
    private final StringBuilder xml = new StringBuilder("<testsuite>\n");

    JudgeReport() throws IOException {
        try (InputStream request = new FileInputStream("/dev/fd/3")) {
            String[] lines = new String(request.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1);
            file = Paths.get(lines[0]).toAbsolutePath();
            test = lines[1];
        }
    }

    /** `attributes` and `result` are XML already. */
    void add(String name, String attributes, String result) {
        xml.append("<testcase name=\"" + escape(name) + "\" " + attributes + ">" + result + "</testcase>\n");
    }

    static String result(String tag, String message, String details) {
        return "<" + tag + " message=\"" + escape(message) + "\">" + escape(details) + "</" + tag.split(" ")[0] + ">";
    }

    static String escape(String text) {
        String shorter = text.length() > 20_000 ? text.substring(0, 20_000) + "..." : text;
        return shorter.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }

    /** No thread or shutdown hook that a test left behind gets to run after this. */
    void finish() throws IOException {
        Files.write(file, xml.append("</testsuite>\n").toString().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        Runtime.getRuntime().halt(0);
    }
}
