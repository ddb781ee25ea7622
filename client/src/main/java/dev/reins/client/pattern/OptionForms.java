package dev.reins.client.pattern;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The spellings of one command's options: short and long, clustered and abbreviated. */
final class OptionForms {
    private static final String OWNERSHIP = "-R|--recursive -f|--silent|--quiet -v|--verbose -c|--changes";
    private static final String REPLACING =
            "-f|--force -i|--interactive -v|--verbose -t|--target-directory= -S|--suffix=";
    private static final String PACKAGES = "-g|--global -f|--force -D|--save-dev -y|--yes";
    private static final String KILLING = "-9|-KILL|-SIGKILL -f|--full -s|--signal=";

    /**
     * By program, or by program and subcommand. A bar joins the forms of one option, and = ends one that takes a value.
     * {@code -D>-d,-f} says that one option amounts to others. An option that is listed alone is thereby known to be no
     * abbreviation of a longer one.
     */
    private static final Map<String, String> TABLE = Map.ofEntries(
            entry("rm", "-r|-R|--recursive -f|--force -d|--dir -v|--verbose -i --no-preserve-root"),
            entry("rmdir", "-p|--parents"),
            entry("cp", REPLACING + " -r|-R|--recursive -a|--archive -a>-a,-r -n|--no-clobber -u|--update"),
            entry("mv", REPLACING + " -n|--no-clobber -u|--update"),
            entry("ln", REPLACING + " -s|--symbolic -n|--no-dereference"),
            entry("chmod", OWNERSHIP),
            entry("chown", OWNERSHIP + " -h|--no-dereference"),
            entry("chgrp", OWNERSHIP + " -h|--no-dereference"),
            entry("shred", "-u|--remove -f|--force -z|--zero -n|--iterations="),
            entry("truncate", "-s|--size="),
            entry("sed", "-i|--in-place -e|--expression= -f|--file= -n|--quiet|--silent"),
            entry("tar", "-x|--extract|--get -c|--create -P|--absolute-names -f|--file= -C|--directory="),
            entry(
                    "rsync",
                    "-r|--recursive -a|--archive -a>-a,-r -n|--dry-run -e|--rsh= --delete|--del"
                            + "|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded"),
            entry(
                    "curl",
                    "-X|--request= -d|--data|--data-raw|--data-binary|--data-urlencode= -F|--form="
                            + " -T|--upload-file= -o|--output= -H|--header= -u|--user= -k|--insecure -L|--location"
                            + " -O|--remote-name -I|--head"),
            entry("wget", "-O|--output-document= -r|--recursive"),
            entry("kill", KILLING),
            entry("pkill", KILLING),
            entry("killall", KILLING),
            entry("git", "-f|--force"),
            entry(
                    "git push",
                    "-f|--force -d|--delete -u|--set-upstream -n|--dry-run -o|--push-option= -q|--quiet"
                            + " -v|--verbose --all|--branches --force-with-lease"),
            entry("git clean", "-f|--force -n|--dry-run -i|--interactive -q|--quiet -e|--exclude="),
            entry("git reset", "-q|--quiet -p|--patch"),
            entry("git checkout", "-f|--force -m|--merge -p|--patch -q|--quiet -b= -B="),
            entry("git switch", "-f|--force|--discard-changes -c|--create= -C|--force-create= -d|--detach"),
            entry("git restore", "-S|--staged -W|--worktree -s|--source= -p|--patch"),
            entry(
                    "git branch",
                    "-d|--delete -f|--force -m|--move -c|--copy -D>-d,-f -M>-m,-f -C>-c,-f -r|--remotes"
                            + " -a|--all -u|--set-upstream-to="),
            entry("git tag", "-d|--delete -f|--force -a|--annotate -m|--message= -F|--file="),
            entry("git commit", "-n|--no-verify -a|--all -m|--message= -F|--file= -C|--reuse-message= -s|--signoff"),
            entry("git add", "-A|--all -f|--force -u|--update -p|--patch"),
            entry("git rebase", "-i|--interactive -f|--force-rebase -x|--exec= -X|--strategy-option="),
            entry("git stash", "-u|--include-untracked -a|--all -m|--message="),
            entry("git update-ref", "-m="),
            entry("docker", "-f|--force -a|--all -v|--volumes"),
            entry("docker run", "-v|--volume= -p|--publish= -e|--env= -u|--user= -d|--detach --network|--net="),
            entry("docker build", "-f|--file= -t|--tag="),
            entry("kubectl", "-A|--all-namespaces -n|--namespace= -f|--filename= -l|--selector= --all --force"),
            entry("npm", PACKAGES),
            entry("pnpm", PACKAGES),
            entry("pip", "-U|--upgrade -y|--yes -r|--requirement= -e|--editable= -i|--index-url="));

    /** Each form's option, which is named by its first form. */
    private final Map<String, String> options = new HashMap<>();

    private final Map<String, List<String>> implied = new HashMap<>();
    private final Set<String> withValue = new HashSet<>();
    private final boolean listed;

    OptionForms(String program, String subcommand) {
        String row = TABLE.getOrDefault(program + " " + subcommand, TABLE.get(program));
        listed = row != null;
        for (String item : row == null ? new String[0] : row.split(" ", -1)) {
            List<String> forms = List.of(item.replace("=", "").split("[|>,]", -1));
            if (item.contains(">")) {
                implied.put(forms.getFirst(), forms.subList(1, forms.size()));
            } else {
                forms.forEach(form -> options.put(form, forms.getFirst()));
                withValue.addAll(item.endsWith("=") ? List.of(forms.getFirst()) : List.of());
            }
        }
    }

    static boolean isOption(String word) {
        return word.startsWith("-") && !word.equals("-") && !word.equals("--");
    }

    /** The options that a word gives, each by its one name. A value within the word is added to {@code values}. */
    Set<String> in(String word, List<String> values) {
        Set<String> found = new HashSet<>();
        if (word.startsWith("--") || options.containsKey(word) || !isCluster(word)) {
            int equals = word.indexOf('=');
            String name = equals < 0 ? word : word.substring(0, equals);
            values.addAll(equals < 0 ? List.of() : List.of(word.substring(equals + 1)));
            options.keySet().stream().filter(form -> abbreviates(name, form)).forEach(form -> add(form, found));
            if (found.isEmpty()) {
                add(name, found);
            }
            return found;
        }
        for (int i = 1; i < word.length(); i++) {
            String letter = "-" + word.charAt(i);
            add(letter, found);
            if (takesValue(letter) || !Character.isLetterOrDigit(word.charAt(i))) {
                values.addAll(i + 1 < word.length() ? List.of(word.substring(i + 1)) : List.of());
                break;
            }
        }
        return found;
    }

    boolean takesValue(String form) {
        return withValue.contains(options.getOrDefault(form, form));
    }

    /** Whether a word is the start of a long option, which git and the GNU tools take for the whole. */
    boolean abbreviates(String word, String option) {
        boolean isLong = word.length() > 2 && word.startsWith("--");
        return listed && isLong && option.startsWith(word) && !options.containsKey(word);
    }

    /** Of a program that is not listed, a longer word such as {@code -delete} is taken for one option. */
    private boolean isCluster(String word) {
        return listed || (word.length() <= 6 && word.chars().skip(1).allMatch(Character::isLetter));
    }

    private void add(String form, Set<String> found) {
        String option = options.getOrDefault(form, form);
        found.addAll(implied.getOrDefault(option, List.of(option)));
    }
}
