package sluice.csv;

import java.util.List;
import sluice.schema.Note;

/**
 * All that the head of a file settled. It is stored with a job's plan, so that a resumed job finds
 * the same records.
 *
 * @param header one name for each column, empty where the file gives none
 * @param headerText what starts the rejects file: the header as typed, after a byte order mark
 *     unless the file was in unmarked UTF-8
 * @param bodyLine the first line below the header
 * @param skippedAbove how many lines above that one are no part of the header
 */
public record Layout(
    Dialect dialect,
    List<String> header,
    String headerText,
    List<Note> notes,
    long bodyLine,
    long skippedAbove) {
  public Layout {
    header = List.copyOf(header);
    notes = List.copyOf(notes);
  }
}
