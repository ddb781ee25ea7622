package dev.reins.cli;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameStartingWith;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.reins.client.AcpClient;
import dev.reins.client.PromptQueue;
import dev.reins.client.Session;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.sessions.host.OpenSession;
import java.nio.channels.FileLock;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** This module sees all the others, so the rules between them are held here. */
class ArchitectureTest {
    private static final List<String> MODULES = List.of(
            "client",
            "testkit",
            "agents",
            "sandbox",
            "changes",
            "automation",
            "store",
            "present",
            "sessions",
            "diagnostics",
            "terminal",
            "server",
            "cli");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.reins");

    @Test
    void aModuleUsesOnlyThoseAboveIt() {
        for (int i = 0; i < MODULES.size() - 1; i++) {
            String[] below = MODULES.stream()
                    .skip(i + 1L)
                    .map(module -> "dev.reins." + module + "..")
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("dev.reins." + MODULES.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(below)
                    .check(CLASSES);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.reins.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void otherModulesUseOnlyWhatTheClientExports() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.reins.client..", "dev.reins.agents.pty", "dev.reins.sandbox.files")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "dev\\.reins\\.client\\.(?!confinement|model|json|failure|transport|system|conventions)[a-z].*")
                .check(CLASSES);
    }

    @Test
    void oneClassReplacesFiles() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(PrivateFiles.class)
                .should()
                .accessField(StandardCopyOption.class, "ATOMIC_MOVE")
                .check(CLASSES);
    }

    @Test
    void oneClassLocksFiles() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(LockFile.class)
                .should()
                .callMethodWhere(target(rawReturnType(FileLock.class)))
                .check(CLASSES);
    }

    @Test
    void oneClassDescribesProcessesSoThatNoneInheritsTheToken() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Subprocess.class)
                .should()
                .callConstructorWhere(target(owner(type(ProcessBuilder.class))))
                .orShould()
                .callMethodWhere(target(owner(type(Runtime.class))).and(target(name("exec"))))
                .check(CLASSES);
    }

    @Test
    void oneClassRunsShortProcesses() {
        List<String> launchers = List.of(
                "dev.reins.client.process.ProcessLauncher", // agents and their terminal commands
                "dev.reins.client.process.Watchdog", // outlives Reins
                "dev.reins.sandbox.backend.Bubblewrap", // the first process of a sandbox
                "dev.reins.cli.diagnostics.SandboxCommand", // a command on the terminal
                "dev.reins.sessions.desktop.SystemBrowser", // outlives Reins
                "dev.reins.sessions.desktop.UserEditor", // outlives Reins
                "dev.reins.cli.changes.CommitCommand", // an editor on the terminal
                "dev.reins.sessions.window.HostLauncher", // outlives Reins
                "dev.reins.terminal.screen.TerminalScreen", // an editor or a sign-in on the terminal, and job control
                "dev.reins.cli.agents.SignInPrompts"); // a sign-in on the terminal
        noClasses()
                .that()
                .doNotBelongToAnyOf(Subprocess.class)
                .and()
                .haveNameNotMatching(String.join("|", launchers))
                .should()
                .accessTargetWhere(JavaAccess.Predicates.targetOwner(type(ProcessBuilder.class))
                        .and(JavaAccess.Predicates.target(nameStartingWith("start"))))
                .check(CLASSES);
    }

    @Test
    void theClientKnowsRoomsOnlyThroughSessionSharing() {
        noClasses()
                .that()
                .haveNameMatching("dev\\.reins\\.client\\.(rpc\\.)?(?!Room|SessionSharing)[A-Z].*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.reins\\.client\\.(?!model\\.)(\\w+\\.)?Room.*")
                .check(CLASSES);
    }

    @Test
    void onlyTheControllerStartsAgentsAndSendsPrompts() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.reins.terminal..", "dev.reins.server..", "dev.reins.cli..", "dev.reins.sessions.batch..")
                .should()
                .accessTargetWhere(JavaAccess.Predicates.targetOwner(
                                type(AcpClient.class).or(type(Session.class)))
                        .and(JavaAccess.Predicates.target(nameMatching(
                                "(restart|reopen|prompt|steer|setOption|(new|load|resume|fork)Session)(Async)?"))))
                .check(CLASSES);
    }

    @Test
    void theChatAndThePageKnowASessionOnlyByItsController() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.reins.terminal..", "dev.reins.server.calls..", "dev.reins.server.view..")
                .should()
                .accessTargetWhere(JavaAccess.Predicates.targetOwner(type(Session.class)
                        .or(type(PromptQueue.class))
                        .or(type(AcpClient.class))
                        .or(type(OpenSession.class))))
                .check(CLASSES);
    }

    @Test
    void onlyTheServerKnowsJetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.reins.server..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jetty..")
                .check(CLASSES);
    }

    @Test
    void whatTheFacesShareNeverPrints() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.reins.client..",
                        "dev.reins.store..",
                        "dev.reins.present..",
                        "dev.reins.sessions..",
                        "dev.reins.diagnostics..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CLASSES);
    }
}
