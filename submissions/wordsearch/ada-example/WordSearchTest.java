import java.util.Scanner;

/**
 * Asks for a seed and for words, and shows what the search finds.
 *
 * @author Ada Example
 */
public class WordSearchTest {
    /** The highest seed allowed. The lowest is 1. */
    private static final int MAX_SEED = 9999;

    /** Plays rounds until the user has had enough. */
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        WordSearch puzzle = new WordSearch(readSeed(keyboard));
        boolean playing = true;
        while (playing) {
            playRound(puzzle, keyboard);
            playing = wantsMore(keyboard);
        }
        System.out.println("Terminating ...");
    }

    /** Keeps asking until the user types a whole number in range. */
    private static int readSeed(Scanner keyboard) {
        for (;;) {
            System.out.print("Enter seed: ");
            int seed;
            try {
                seed = Integer.parseInt(keyboard.nextLine().trim());
            } catch (NumberFormatException notANumber) {
                seed = 0;
            }
            if (0 < seed && seed <= MAX_SEED) {
                return seed;
            }
            System.out.println("Please type a whole number between 1 and " + MAX_SEED + ".");
        }
    }

    /** Shows the board, reads one word and reports on it. */
    private static void playRound(WordSearch puzzle, Scanner keyboard) {
        puzzle.forget();
        System.out.println(puzzle);
        System.out.println("Enter a word to search for on the word search board:");
        String word = keyboard.nextLine().trim();
        if (puzzle.contains(word)) {
            System.out.printf("'%s' was found on the board!%n%s%n", word, puzzle);
        } else {
            System.out.printf("'%s' was not found on the board.%n", word);
        }
        System.out.println("--------------------------------------------------------");
    }

    /** Asks whether to go on, until the answer is Y or N. */
    private static boolean wantsMore(Scanner keyboard) {
        System.out.println("Do you want to search for another word? (Y / N)");
        for (;;) {
            switch (keyboard.nextLine().trim().toUpperCase()) {
                case "Y":
                    return true;
                case "N":
                    return false;
                default:
                    System.out.println("Invalid response. Y / N?");
            }
        }
    }
}
