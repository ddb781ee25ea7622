package dev.reins.cli.command;

/** The exit codes of every command. A signal gives 128 plus its number, so Ctrl+C gives 130. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILURE = 1;
    public static final int USAGE = 2;
    public static final int SIGN_IN = 3;
    public static final int TIMEOUT = 4;
    public static final int OTHER_STOP = 5;

    private ExitCode() {}

    public static int ofSignal(int number) {
        return 128 + number;
    }
}
