package dev.reins.changes;

/**
 * One line of a file's diff under review.
 *
 * @param oldNumber its place in the old file, from 1; 0 if it was added
 * @param newNumber its place in the new file; 0 if it was removed
 * @param diskNumber where it is in the file now or, if it is not there, the line that follows its place
 * @param text without its line break
 * @param lineBreak what ends it, which for a file's last line may be nothing
 * @param reverted whether its addition or its removal has been taken back
 */
public record ReviewLine(
        int oldNumber, int newNumber, int diskNumber, String text, String lineBreak, boolean reverted) {
    public boolean isAdded() {
        return oldNumber == 0;
    }

    public boolean isRemoved() {
        return newNumber == 0;
    }

    public boolean isChanged() {
        return isAdded() || isRemoved();
    }
}
