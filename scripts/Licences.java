import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Node;

/**
 * Gathers the licences of the libraries that travel with Reins: the texts in each jar, and what its pom says. The
 * arguments are a file that lists jars in Maven's local repository, and the folder to fill.
 */
final class Licences {
    private static final Pattern LEGAL =
            Pattern.compile("(?i)(?!.*\\.class$)(.*/)?([^/]*(licen[cs]e|notice|copying)[^/]*|AL2\\.0|LGPL2\\.1)");
    private static final XPath XPATH = XPathFactory.newInstance().newXPath();

    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectories(Path.of(args[1]));
        StringBuilder index = new StringBuilder("""
                Reins comes with these libraries, unchanged. The licence texts and notices that a library
                carries are in the folder of its name. Those of the Java runtime are in ../runtime/legal.
                """);
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            Path jar = Path.of(line);
            String name = jar.getFileName().toString().replaceFirst("\\.jar$", "");
            if (!name.startsWith("reins-")) {
                index.append('\n').append(name).append('\n').append(describe(jar));
                copyTexts(jar, folder.resolve(name));
            }
        }
        Files.writeString(folder.resolve("README.txt"), index);
    }

    private static String describe(Path jar) throws Exception {
        List<Node> poms = lineage(jar.getParent());
        List<String> licences = inherited(poms, "licenses/license", "concat(name, ' ', url)");
        if (licences.isEmpty()) {
            throw new IOException("The pom of " + jar + " names no licence.");
        }
        return row("Licence", licences)
                + row("By", inherited(poms, "organization | developers/developer", "name"))
                + row("Source", inherited(poms, "scm/url", "."));
    }

    private static String row(String label, List<String> values) {
        return values.isEmpty() ? "" : "  " + label + ": " + String.join("; ", values) + "\n";
    }

    /** The pom in this folder of a repository, and its parents. */
    private static List<Node> lineage(Path folder) throws Exception {
        String file = folder.getParent().getFileName() + "-" + folder.getFileName() + ".pom";
        Node pom = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve(file).toFile())
                .getDocumentElement();
        List<Node> poms = new ArrayList<>(List.of(pom));
        if (!text(pom, "parent/version").isEmpty()) {
            String group = text(pom, "groupId").isEmpty() ? text(pom, "parent/groupId") : text(pom, "groupId");
            Path repository = folder.resolve("../".repeat(group.split("\\.").length + 2));
            poms.addAll(lineage(repository
                    .resolve(text(pom, "parent/groupId").replace('.', '/'))
                    .resolve(text(pom, "parent/artifactId"), text(pom, "parent/version"))
                    .normalize()));
        }
        return poms;
    }

    /** A value of each such element in the nearest pom that has one. One that needs Maven's properties is left out. */
    private static List<String> inherited(List<Node> poms, String elements, String value) throws Exception {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < poms.size() && values.isEmpty(); i++) {
            for (Node element : XPATH.evaluateExpression(elements, poms.get(i), XPathNodes.class)) {
                values.add(text(element, value));
            }
            values.removeIf(text -> text.isEmpty() || text.contains("${"));
        }
        return values;
    }

    private static String text(Node node, String expression) throws Exception {
        return XPATH.evaluate("normalize-space(" + expression + ")", node);
    }

    private static void copyTexts(Path jar, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                if (LEGAL.matcher(entry.getName()).matches()) {
                    Path file = folder.resolve(
                            entry.getName().replaceFirst("^META-INF/", "").replace('/', '-'));
                    Files.createDirectories(folder);
                    Files.copy(zip.getInputStream(entry), file);
                }
            }
        }
    }
}
