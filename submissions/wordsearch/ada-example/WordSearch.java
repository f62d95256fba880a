import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A square board of random capitals, and a recursive search for words on it.
 *
 * @author Ada Example
 */
public class WordSearch {
    /** The number of rows, and of columns. */
    public static final int SIDE = 4;

    /** The letters, by row and then column. */
    private final char[][] letters = new char[SIDE][SIDE];

    /** The cells of the word being followed, each as row * SIDE + column. */
    private final List<Integer> trail = new ArrayList<>();

    /** Makes the board that belongs to a seed. */
    public WordSearch(int seed) {
        Random generator = new Random(seed);
        for (char[] line : letters) {
            for (int column = 0; column < line.length; column++) {
                line[column] = (char) ('A' + generator.nextInt(26));
            }
        }
    }

    /** Tells whether the word is on the board. If it is, its cells stay on the trail. */
    public boolean contains(String word) {
        forget();
        return !word.isEmpty() && extend(word.toUpperCase());
    }

    /** Takes the marks off the board. */
    public void forget() {
        trail.clear();
    }

    /** Tries to add the remaining letters to the trail, backing up at a dead end. */
    private boolean extend(String remaining) {
        if (remaining.isEmpty()) {
            return true;
        }
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            if (letters[cell / SIDE][cell % SIDE] == remaining.charAt(0) && canStepTo(cell)) {
                trail.add(cell);
                if (extend(remaining.substring(1))) {
                    return true;
                }
                trail.remove(trail.size() - 1);
            }
        }
        return false;
    }

    /** Tells whether a cell is unused and touches the end of the trail. */
    private boolean canStepTo(int cell) {
        if (trail.isEmpty()) {
            return true;
        }
        int last = trail.get(trail.size() - 1);
        return !trail.contains(cell)
                && Math.abs(last / SIDE - cell / SIDE) <= 1
                && Math.abs(last % SIDE - cell % SIDE) <= 1;
    }

    /** Draws the board, with the cells on the trail marked. */
    @Override
    public String toString() {
        String edge = "+---+ +---+ +---+ +---+";
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < SIDE; row++) {
            List<String> boxes = new ArrayList<>();
            for (int column = 0; column < SIDE; column++) {
                String pattern = trail.contains(row * SIDE + column) ? "|<%c>|" : "| %c |";
                boxes.add(String.format(pattern, letters[row][column]));
            }
            lines.addAll(List.of(edge, String.join(" ", boxes), edge));
        }
        return String.join(System.lineSeparator(), lines);
    }
}
