package dev.reins.store.settings.editor;

import dev.reins.store.input.UsageException;

/** Says that an edit was not saved, and which field of its form is the cause. */
public final class FormFieldException extends UsageException {
    private static final long serialVersionUID = 1L;

    /** The field that holds an entry's name. */
    static final String ENTRY_NAME = "$name";

    /** Stands for a whole entry. */
    static final String WHOLE_ENTRY = "";

    private final String field;
    private final boolean conflict;

    FormFieldException(String field, String message) {
        this(field, message, false);
    }

    private FormFieldException(String field, String message, boolean conflict) {
        super(message);
        this.field = field;
        this.conflict = conflict;
    }

    static FormFieldException conflict(String field) {
        return new FormFieldException(
                field, "This was changed in another window or an editor meanwhile, so nothing was saved.", true);
    }

    /** A field's id, with the name of a variable after a dot; {@code $name}; or empty for the whole entry. */
    public String field() {
        return field;
    }

    /** Whether the field is no longer as the editing window saw it. */
    public boolean isConflict() {
        return conflict;
    }
}
