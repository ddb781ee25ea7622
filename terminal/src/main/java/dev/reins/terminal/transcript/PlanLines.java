package dev.reins.terminal.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.present.wording.Escapes;
import dev.reins.terminal.markdown.MarkdownStream;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import dev.reins.terminal.tools.StatusMark;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a plan as a checklist. */
final class PlanLines {
    private PlanLines() {}

    static boolean isEmpty(Entry.Plan plan) {
        return plan.steps().isEmpty() && requireNonNullElse(plan.markdown(), "").isBlank();
    }

    /** Every step, wrapped. */
    static List<Line> whole(Entry.Plan plan, int width) {
        if (isEmpty(plan)) {
            return List.of();
        }
        List<Line> rows = new ArrayList<>(List.of(heading(plan).cut(width)));
        for (Entry.Plan.Step step : plan.steps()) {
            Line text = text(step).plus(priority(step));
            rows.addAll(text.wrap(Math.min(width, MarkdownStream.MAX_PROSE_CELLS), sign(step), Line.of("    ")));
        }
        rows.addAll(MarkdownStream.render(requireNonNullElse(plan.markdown(), ""), width));
        return rows;
    }

    /** A row for each of the steps around the current one. */
    static List<Line> live(Entry.Plan plan, int width, int maxRows) {
        List<Entry.Plan.Step> steps = plan.steps();
        if (steps.isEmpty() || maxRows < 1) {
            return View.of(whole(plan, width)).clipped(width, maxRows).rows();
        }
        int count = Math.clamp(maxRows - 1L, 1, steps.size());
        int from = Math.clamp(current(steps) - (count - 1L) / 2, 0, steps.size() - count);
        List<Line> rows = new ArrayList<>();
        if (maxRows > 1) {
            String range = count == 1 ? " · step " + (from + 1) : " · steps " + (from + 1) + "–" + (from + count);
            Line heading = heading(plan).plus(count < steps.size() ? range : "", Style.MUTED);
            rows.add(heading.cut(width));
        }
        for (Entry.Plan.Step step : steps.subList(from, from + count)) {
            Line priority = priority(step);
            Line start = sign(step).plus(text(step)).cut(Math.max(width / 2, width - priority.width()));
            rows.add(start.plus(priority).cut(width));
        }
        return rows;
    }

    /** The step in progress, or else the first that is not done. */
    private static int current(List<Entry.Plan.Step> steps) {
        List<Status> statuses = steps.stream().map(Entry.Plan.Step::status).toList();
        int running = statuses.indexOf(Status.IN_PROGRESS);
        long finished = statuses.stream().takeWhile(Status::isFinal).count();
        return running >= 0 ? running : (int) finished;
    }

    private static Line heading(Entry.Plan plan) {
        List<Entry.Plan.Step> steps = plan.steps();
        Stream<Status> statuses = steps.stream().map(Entry.Plan.Step::status);
        long done = statuses.filter(Status.COMPLETED::equals).count();
        String count = steps.isEmpty() ? "" : " · " + done + "/" + steps.size() + " done";
        return Line.of("Plan", Style.STRONG).plus(count, Style.MUTED);
    }

    private static Line sign(Entry.Plan.Step step) {
        StatusMark mark = StatusMark.of(step.status());
        return Line.of("  ").plus(mark == StatusMark.RUNNING ? Line.of("› ", Style.ACCENT.withBold()) : mark.sign());
    }

    private static Line text(Entry.Plan.Step step) {
        Style open = step.status().equals(Status.IN_PROGRESS) ? Style.STRONG : Style.PLAIN;
        return Line.of(Escapes.oneLine(step.text()), step.status().isFinal() ? Style.MUTED : open);
    }

    private static Line priority(Entry.Plan.Step step) {
        String priority = Escapes.oneLine(step.priority());
        boolean urgent = priority.equals("high") && !step.status().isFinal();
        return Line.of(priority.isEmpty() ? "" : " · " + priority, urgent ? Style.WARNING : Style.MUTED);
    }
}
