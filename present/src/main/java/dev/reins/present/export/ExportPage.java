package dev.reins.present.export;

import dev.reins.client.model.Content;

/** What a document can hold. Only {@link #markdown} is given markup; all else is plain text, to be shown as it is. */
interface ExportPage {
    void begin(String title, String facts);

    void speaker(String name, boolean user);

    void markdown(String source);

    /** A user's words, with their line breaks. */
    void quote(String text);

    /** One line beside the conversation. */
    void aside(String text);

    void code(String language, String text);

    void image(Content.Image image);

    /** A part that stays closed until the reader opens it. */
    void folded(String summary, Runnable body);

    String end();
}
