package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The tests start hundreds of JVMs, and an archive of the classes that a run loads makes each start sooner. */
record ClassArchive(String classPath, Path file) {
    /** The start of each JVM's command line. An archive fits only the flags with which it was made. */
    static final List<String> JAVA = List.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0",
            "--enable-native-access=ALL-UNNAMED");

    static final ClassArchive SHARED = make();

    private static ClassArchive make() {
        try {
            Path folder = Files.createTempDirectory("reins-classes");
            ClassArchive archive = new ClassArchive(jars(folder), folder.resolve("classes.jsa"));
            archive.train(folder);
            archive.writeLauncher();
            try (Stream<Path> files = Files.walk(folder)) {
                files.forEach(each -> each.toFile().deleteOnExit());
            }
            return archive;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The folder of the script through which a chat or `reins start` starts its host. */
    Path lib() {
        return file.getParent();
    }

    private void writeLauncher() throws IOException {
        String flags =
                " -XX:SharedArchiveFile=\"$lib/classes.jsa\" -Xlog:cds=off,aot=off -Djdk.reflect.useNativeAccessorOnly=true ";
        Files.writeString(
                lib().resolve("launch.sh"),
                "exec " + String.join(" ", JAVA) + flags + Main.class.getName() + " \"$@\"\n");
    }

    /** Only classes from jars can be archived. */
    private static String jars(Path folder) {
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (Files.isDirectory(Path.of(entry))) {
                String jar = folder.resolve(jars.size() + ".jar").toString();
                assertThat(ToolProvider.findFirst("jar")
                                .orElseThrow()
                                .run(System.out, System.err, "c0f", jar, "-C", entry, "."))
                        .isZero();
                jars.add(jar);
            } else {
                jars.add(entry);
            }
        }
        return String.join(File.pathSeparator, jars);
    }

    /** Archives what a run, a search and a chat load. */
    private void train(Path folder) throws IOException, InterruptedException {
        Set<String> classes = new LinkedHashSet<>();
        Files.writeString(folder.resolve("in"), "/echo `text`\n");
        for (String arguments : List.of("run --demo --approve=all tools", "sessions search tools", "--demo --plain")) {
            Path list = folder.resolve("loaded");
            java(folder, "-XX:DumpLoadedClassList=loaded " + Main.class.getName() + " --offline " + arguments);
            // The ids hold only within one list.
            Files.readAllLines(list).forEach(line -> classes.add(line.replaceFirst(" id: .*", "")));
        }
        Files.write(folder.resolve("classes"), classes);
        java(
                folder,
                "-Xshare:dump -XX:+AOTClassLinking -XX:SharedClassListFile=classes -XX:SharedArchiveFile="
                        + file.getFileName());
    }

    private void java(Path folder, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(JAVA);
        command.addAll(List.of(arguments.split(" ")));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(folder.resolve("in").toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("REINS_"));
        builder.environment().put("REINS_HOME", folder.resolve("home").toString());
        builder.environment().put("CLASSPATH", classPath);
        assertThat(builder.start().waitFor())
                .as(Files.readString(folder.resolve("log")))
                .isZero();
    }
}
